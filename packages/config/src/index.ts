export { type Overrides, type ResolvedSpec, RESULTS_VERSION, type RunPlan } from './run-plan.ts';
export {
  type EncoderSpec,
  type ModelName,
  modelNames,
  type NetworkSpec,
  type ProfileName,
  profileNames,
  type RunSpec,
  sections,
  type Settings,
  specSchema,
  type TrainSpec,
} from './spec.ts';
