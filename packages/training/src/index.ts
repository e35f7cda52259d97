export { labelWindows } from './labels.ts';
export { modelBytes } from './model-size.ts';
export { newModel } from './new-model.ts';
export { sampler } from './sampler.ts';
export { type StepTimes, timeSteps } from './time-steps.ts';
export { trainRun } from './train-run.ts';
export { Trainer } from './trainer.ts';
