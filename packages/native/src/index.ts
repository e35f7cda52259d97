export { ensureTensorFlow, findTensorFlow } from './binding';
export { listGpus, queryGpus } from './gpus';
export { tools, toolVersion } from './tools';
