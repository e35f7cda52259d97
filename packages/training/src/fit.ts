// The training loop: epochs of compiled steps, each followed by a dev score and a checkpoint.
import type { Thresholds } from '@birte/core';
import { checkWeights, readModelConfig } from '@birte/extraction';
import { countGround, countMatches, scoresOf } from '@birte/metrics';
import type { EpochRecord } from '@birte/results';
import type { Precision } from '@birte/tensorflow';
import {
  finish,
  type History,
  readBest,
  readCheckpoint,
  writeBest,
  checkpointWriter,
} from './checkpoints.ts';
import { DevScorer } from './dev-scorer.ts';
import { describeChanges } from './earlier-model.ts';
import { epochRunner, totalLoss } from './epoch.ts';
import { trainingWindows } from './labels.ts';
import { newModel } from './new-model.ts';
import type { RunSetup } from './run-setup.ts';
import { isDone, scheduleOf } from './schedule.ts';
import { describeStall } from './stall.ts';
import { startStepper } from './stepper.ts';
import { bestThresholds } from './thresholds.ts';
import { workingExamples } from './working-examples.ts';

const now = (): number => performance.now() / 1000;

/** Trains, or goes on from the last checkpoint, and leaves the best epoch's model in the run's folder. */
export async function fit(setup: RunSetup, precision: Precision): Promise<History> {
  const {
    plan: { spec, runId, encoderRevision },
    dataset,
    runDir,
    onEvent,
  } = setup;
  const started = now();
  const notify = (message: string): void => onEvent({ type: 'notice', message });

  if (spec.train.from) {
    await checkWeights(spec.train.from);
    describeChanges(readModelConfig(spec.train.from), dataset).forEach(notify);
  }
  const { model, weights } = await newModel(spec, dataset, encoderRevision);
  const windows = await trainingWindows(model, dataset, notify);
  const schedule = scheduleOf(spec.train, windows.length);

  const resumed = readCheckpoint(runDir, runId, notify);
  const history: History = resumed?.history ?? { runId, epochs: [], bestEpoch: 0, seconds: 0 };
  const earlierSeconds = history.seconds;
  if (resumed) notify(`Resuming after epoch ${history.epochs.length}.`);
  await using stepper = await startStepper({
    model,
    windows,
    weights: resumed?.state.weight ?? weights,
    precision,
    firstEpoch: history.epochs.length + 1,
    onEvent,
  });
  resumed?.state[Symbol.dispose]();

  await using scorer = new DevScorer(model, setup, precision);
  const trainEpoch = epochRunner(stepper, schedule, (progress) =>
    onEvent({ type: 'progress', progress: { ...progress, devF1: history.epochs.at(-1)?.dev.f1 ?? null } }),
  );

  const checkpoint = checkpointWriter(runDir, stepper.trainer, history);
  while (!isDone(history, schedule)) {
    const [epoch, epochStarted] = [history.epochs.length + 1, now()];
    const losses = await trainEpoch(epoch);
    using state = stepper.trainer.state('weights');
    const predictions = await scorer.predict(({ name }) => state.get(name)!.read());
    const dev = scoresOf(countMatches(predictions, dataset.match));
    const devGround = countGround(predictions, dataset.match);
    const record: EpochRecord = {
      epoch,
      loss: totalLoss(losses),
      losses,
      dev,
      devGround,
      seconds: now() - epochStarted,
    };
    // A tie goes to the later epoch, which has learnt more.
    if (history.epochs.every((earlier) => dev.f1 >= earlier.dev.f1)) {
      writeBest(runDir, (history.bestEpoch = epoch), state);
      if (dataset.origin !== 'user') history.examples = workingExamples(predictions, dataset.match);
    }
    history.epochs.push(record);
    history.seconds = earlierSeconds + now() - started;
    if (!isDone(history, schedule)) checkpoint(state);
    onEvent({ type: 'epoch', record, epochs: schedule.epochs });
    const stall = describeStall(history.epochs, schedule.epochs, dataset, spec.network.decoder);
    if (stall) notify(stall);
  }

  let thresholds: Thresholds | undefined;
  if (spec.train.tuneThresholds) {
    using best = readBest(runDir, history);
    const { f1, ...tuned } = await bestThresholds(
      (threshold) => scorer.predict(best.weight, threshold),
      dataset.match,
      spec.network.threshold,
    );
    notify(
      `Decoding at ${tuned.threshold} and keeping triples from ${tuned.cutoff} gives dev F1 ${(100 * f1).toFixed(1)}.`,
    );
    thresholds = tuned;
    history.seconds = earlierSeconds + now() - started;
  }
  await finish(runDir, { ...model, thresholds, examples: history.examples ?? [] }, history);
  return history;
}
