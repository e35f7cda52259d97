export { type Extractor, loadExtractor } from './extractor.ts';
export { trainRun } from './train-run.ts';
export { type StepTimes, timeSteps } from './time-steps.ts';
export { Learner } from './learner.ts';
export { lessonsOf, teacher } from './lessons.ts';
export { Predictor } from './predictor.ts';
