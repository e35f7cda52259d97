import type { RunPlan } from '@birte/config';
import { UserError } from '@birte/platform';
import type { ResultStore, RunSummary } from '@birte/results';
import { missingRuns, noteInterruptions, prepareTraining, type SingleRun, trainHere } from '@birte/runs';
import type { TrainingFlags } from '../commands/run-flags.ts';
import { interruption } from '../interruption.ts';

/** Trains the runs that are missing, here or through the queue. Gives the state of all that were begun. */
export async function completeRuns(
  store: ResultStore,
  plans: RunPlan[],
  flags: TrainingFlags & { again?: boolean },
  announce?: SingleRun['announce'],
): Promise<RunSummary[]> {
  const { again, slots, queue } = flags;
  if (queue && (again || flags.gpus || slots))
    throw new UserError('--again, --gpus and --slots are for training here, and do not go with --queue.');
  const keepWeights = !flags.discardWeights;
  const missing = again ? plans : missingRuns(store, plans);

  if (missing.length > 0 && queue) {
    await (await import('./queueing.ts')).queueRuns(store, plans, { wait: true, keepWeights });
  } else if (missing.length > 0) {
    const gpus = await prepareTraining(store, missing, { gpus: flags.gpus, slots, keepWeights });
    await announce?.(gpus);
    const endings = await trainHere(store, missing, {
      gpus,
      slots,
      again,
      keepWeights,
      hungAfterMs: 1000 * flags.hungAfter,
      signal: interruption(),
    });
    noteInterruptions(store);
    // A run that was done before stays done in the database, even if training it again fell short.
    if (endings.filter((ending) => ending === 'done').length < missing.length)
      process.exitCode = endings.includes('invalid') ? 2 : 1;
  }
  return store.summaries(plans.map(({ runId }) => runId));
}
