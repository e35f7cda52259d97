export { type Extractor, loadExtractor } from './extractor';
export { trainRun } from './train-run';
export { type StepTimes, timeSteps } from './time-steps';
