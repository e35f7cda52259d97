export { encoderRevision, identify, planRun } from './plan.ts';
export { readSetting, resolveSpec, type RunRequest } from './resolve.ts';
export { pickVariants, variantNames } from './variants.ts';
