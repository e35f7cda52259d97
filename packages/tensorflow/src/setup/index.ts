export { ensureTensorFlow, findTensorFlow } from './binding.ts';
export { listGpus, queryGpus } from './gpus.ts';
export { tools, toolVersion } from './tools.ts';
