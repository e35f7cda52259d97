export { type Overrides, type ResolvedSpec, RESULTS_VERSION, type RunPlan } from './run-plan.ts';
export {
  type EncoderSpec,
  type Fault,
  type NetworkSpec,
  type ProfileName,
  profileNames,
  type RunSpec,
  sections,
  type Settings,
  sharedSchema,
  type TrainSpec,
} from './spec.ts';
export { runIdsOf } from './run-id.ts';
export { settingAt, valueAt } from './keys.ts';
