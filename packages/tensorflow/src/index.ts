export { OPTIMISER_PREFIX } from './adam.ts';
export { prepareDevice } from './device.ts';
export { Inference } from './inference.ts';
export { loadTensorFlow, type Precision, runtime } from './runtime.ts';
export { openOnTensorFlow } from './saved-weights.ts';
export { graphWatchers } from './session.ts';
export { freshWeights, type WeightSource } from './tensors.ts';
export { TrainingStep } from './training-step.ts';
