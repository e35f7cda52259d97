export { encoderRevision, identify, planRun, RESULTS_VERSION, type RunPlan } from './plan';
export {
  differingKeys,
  encoderLabel,
  valueAt,
  type Overrides,
  type ResolvedSpec,
  resolveSpec,
  type RunRequest,
  settingKeys,
} from './resolve';
export {
  type EncoderSpec,
  type ModelName,
  modelNames,
  type NetworkSpec,
  profileNames,
  type RunSpec,
  specSchema,
  type TrainSpec,
} from './spec';
export { pickVariants, variantNames } from './variants';
