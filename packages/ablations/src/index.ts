export { encoderRevision, identify, planRun } from './plan.ts';
export {
  differingKeys,
  encoderLabel,
  resolveSpec,
  type RunRequest,
  settingKeys,
  valueAt,
} from './resolve.ts';
export { pickVariants, variantNames } from './variants.ts';
