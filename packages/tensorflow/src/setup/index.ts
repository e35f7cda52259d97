export { ensureTensorFlow, findTensorFlow } from './binding.ts';
export {
  driverFault,
  FIRST_WITHOUT_KERNELS,
  hasCudaBuild,
  listGpus,
  NO_CUDA_BUILD,
  queryGpus,
} from './gpus.ts';
export { tools, toolVersion } from './tools.ts';
