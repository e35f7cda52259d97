export { OPTIMISER_PREFIX } from './adam.ts';
export { prepareDevice } from './device.ts';
export { Inference } from './inference.ts';
export { gpuBytesInUse, loadTensorFlow, type Precision, runtime } from './runtime.ts';
export { openOnTensorFlow } from './saved-weights.ts';
export { graphWatchers } from './session.ts';
export { freshWeights, takeValues, type WeightSource } from './tensors.ts';
export { LOGGED_STEPS } from './step-body.ts';
export { type State, type StepResult, type StepSettings, TrainingStep } from './training-step.ts';
