export { type Extractor, type ExtractorOptions, loadExtractor } from './extractor';
export { trainRun } from './train-run';
export { type StepTimes, timeSteps } from './time-steps';
