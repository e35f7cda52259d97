export { type Advice, adviceFor } from './advice.ts';
export {
  countOfRuns,
  describeDuration,
  describeOverrides,
  describeProgress,
  describeRun,
  describeSettings,
} from './describe.ts';
export { deleteRuns } from './delete-runs.ts';
export { claimSpace, freeReserve, spaceFree, spaceNeeded } from './disk-space.ts';
export { type Configuration, expandGrid, type Grid, gridOf, identityKeys, splitList } from './grid.ts';
export { HUNG_AFTER_SECONDS } from './hang-limit.ts';
export { trainHere } from './local-runs.ts';
export { checkDatasets, missingRuns, planAll, type Planned, planWhatCanBe } from './planning.ts';
export { prepareTraining } from './preparation.ts';
export { ProgressDisplay } from './progress-display.ts';
export type { ChildOptions } from './run-child.ts';
export { bestOnDev } from './best-on-dev.ts';
export { compareSystems, type System, type SystemComparison, systemOfRuns } from './compare.ts';
export { findRuns } from './find-runs.ts';
export { withDevScores, withScores } from './scores.ts';
export { planSingleRun, type SingleRun } from './single-run.ts';
export { freeSlot, makeSlots, pickGpus, type Slot } from './slots.ts';
export { type RunListener, type Supervised, superviseRun } from './supervise.ts';
export { logOf } from './run-log.ts';
export { mayHaveQueue, type ProjectStatus, statusOf } from './status.ts';
export { describeTimeLeft, timeOnDevices, timer } from './time-estimate.ts';
export { tryRuns } from './trial-estimate.ts';
export { modelSizes } from './model-sizes.ts';
export { bytesIn, findRunId, removeWeights, weightFiles, withoutWeights } from './weights.ts';
export { noteInterruptions, withQueue, withResults, withStore } from './with-results.ts';
export { runTrial, type Trial } from './trial.ts';
