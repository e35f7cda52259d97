export { ensureTensorFlow, findTensorFlow } from './binding';
export { type Gpu, listGpus, queryGpus } from './gpus';
export { tools, toolVersion } from './tools';
