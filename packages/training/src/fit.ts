// The training loop: epochs of compiled steps, each followed by a dev score and a checkpoint.
import { setImmediate } from 'node:timers/promises';
import type { RunPlan, TrainSpec } from '@birte/config';
import { newModel, type Thresholds } from '@birte/core';
import type { Dataset } from '@birte/datasets';
import { countGround, countMatches, type Prediction, scoresOf } from '@birte/metrics';
import { UserError } from '@birte/platform';
import type { EpochRecord, RunEvent } from '@birte/results';
import { type Precision, tf, type WeightSource } from '@birte/tensor';
import { finish, type History, readBest, readCheckpoint, writeBest, writeCheckpoint } from './checkpoints.ts';
import { Learner } from './learner.ts';
import { batchesOf, lessonsOf, teacher } from './lessons.ts';
import { Predictor } from './predictor.ts';
import { ratesAt } from './rates.ts';
import { describeStall } from './stall.ts';
import { bestThresholds } from './thresholds.ts';

export interface RunSetup {
  plan: RunPlan;
  dataset: Dataset;
  runDir: string;
  device: 'cpu' | 'gpu';
  onEvent(event: RunEvent): void;
}

/** A handful of sentences is learnt in this many epochs, each of which also costs a dev score and a checkpoint. */
const MOST_ADDED_EPOCHS = 200;

function hasRunOutOfPatience({ epochs, bestEpoch }: History, { patience }: TrainSpec): boolean {
  const best = epochs[bestEpoch - 1]?.dev.f1 ?? 0;
  const sinceBest = epochs.length - 1 - epochs.findIndex(({ dev }) => dev.f1 === best);
  return patience !== null && best > 0 && sinceBest >= patience;
}

function epochsFor({ epochs, minSteps }: TrainSpec, stepsPerEpoch: number): number {
  return Math.max(epochs, Math.min(Math.ceil((minSteps ?? 0) / stepsPerEpoch), MOST_ADDED_EPOCHS));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const now = (): number => performance.now() / 1000;

/** Trains, or goes on from the last checkpoint, and leaves the best epoch's model in the run's folder. */
export async function fit(setup: RunSetup, precision: Precision): Promise<History> {
  const { plan, dataset, runDir, onEvent } = setup;
  const started = now();
  const { spec, runId } = plan;
  const notify = (message: string): void => onEvent({ type: 'notice', message });

  const { model, weights } = await newModel(spec, dataset, plan.encoderRevision);
  const { lessons, beyondWindows } = lessonsOf(model, dataset.splits.train);
  const linkCount = sum(lessons.map(({ links }) => links.length));
  const windowAdvice = `window of ${spec.encoder.maxTokens} tokens (encoder.maxTokens)`;
  if (linkCount === 0)
    throw new UserError(
      `Nothing can be learnt from ${dataset.label}: no training triple fits in one ${windowAdvice}.`,
    );
  if (beyondWindows > 0)
    notify(`${beyondWindows} training triples fit in no single ${windowAdvice}, and cannot be taught.`);

  const resumed = readCheckpoint(runDir, runId, notify);
  const history = resumed?.history ?? { runId, epochs: [], bestEpoch: 0, seconds: 0 };
  const earlierSeconds = history.seconds;
  if (resumed) notify(`Resuming after epoch ${history.epochs.length}.`);

  const teachBatch = teacher(lessons, spec);
  const source: WeightSource = resumed ? ({ name, shape }) => resumed.state.read(name, shape) : weights;
  const learner = new Learner(model, teachBatch(lessons.slice(0, 1), 0), source, precision);
  resumed?.state.close();
  const predictor = new Predictor(model, precision);
  const predictDev = (threshold?: number): Promise<Prediction[]> =>
    predictor.predictSplit(dataset.splits.dev, { threshold, onBatch: () => onEvent({ type: 'heartbeat' }) });

  const stepsPerEpoch = Math.ceil(lessons.length / spec.train.batchSize);
  const train = { ...spec.train, epochs: epochsFor(spec.train, stepsPerEpoch) };
  const scheduled = stepsPerEpoch * train.epochs;
  const steps = Math.min(scheduled, train.maxSteps ?? Infinity);
  const epochs = Math.ceil(steps / stepsPerEpoch);
  const firstStep = history.epochs.length * stepsPerEpoch + 1;
  let pacedFrom = 0;

  async function trainEpoch(epoch: number): Promise<Record<string, number>> {
    const before = (epoch - 1) * stepsPerEpoch;
    const batches = batchesOf(lessons, spec, epoch).slice(0, steps - before);
    const totals: Record<string, number> = {};
    for (const [index, batch] of batches.entries()) {
      const step = before + index + 1;
      const losses = learner.step(teachBatch(batch, step), step, ratesAt(train, epoch, step, scheduled));
      for (const [task, loss] of Object.entries(losses)) totals[task] = (totals[task] ?? 0) + loss;
      // The first step also optimises the graph, so it says nothing about the pace.
      if (step === firstStep) pacedFrom = now();
      const secondsLeft = ((now() - pacedFrom) / Math.max(1, step - firstStep)) * (steps - step);
      const progress = {
        epoch,
        epochs,
        step,
        steps,
        loss: sum(Object.values(totals)) / (index + 1),
        devF1: history.epochs.at(-1)?.dev.f1 ?? null,
        secondsLeft,
      };
      onEvent({ type: 'progress', progress });
      // A step blocks the event loop. Without this, signals and messages would never be seen.
      await setImmediate();
    }
    return Object.fromEntries(Object.entries(totals).map(([task, total]) => [task, total / batches.length]));
  }

  async function tuneThresholds(): Promise<Thresholds> {
    const best = readBest(runDir, history);
    predictor.useWeights(({ name, shape }) => best.read(name, shape));
    const tuning = bestThresholds(predictDev, dataset.match, spec.network.threshold);
    const { f1, threshold, cutoff } = await tuning.finally(() => best.close());
    notify(
      `Decoding at ${threshold} and keeping triples from ${cutoff} gives dev F1 ${(100 * f1).toFixed(1)}.`,
    );
    history.seconds = earlierSeconds + now() - started;
    return { threshold, cutoff };
  }

  const isDone = (): boolean => history.epochs.length >= epochs || hasRunOutOfPatience(history, train);
  try {
    while (!isDone()) {
      const [epoch, epochStarted] = [history.epochs.length + 1, now()];
      const losses = await trainEpoch(epoch);
      const record = await learner.withState(async (state) => {
        predictor.useWeights(({ name }) => tf.clone(state.get(name)!));
        const predictions = await predictDev();
        predictor.useWeights(undefined);
        const [dev, devGround] = [
          scoresOf(countMatches(predictions, dataset.match)),
          countGround(predictions, dataset.match),
        ];
        const record: EpochRecord = {
          epoch,
          loss: sum(Object.values(losses)),
          losses,
          dev,
          devGround,
          seconds: now() - epochStarted,
        };
        // A tie goes to the later epoch, which has learnt more.
        if (history.epochs.every((earlier) => dev.f1 >= earlier.dev.f1))
          writeBest(runDir, (history.bestEpoch = epoch), state);
        history.epochs.push(record);
        history.seconds = earlierSeconds + now() - started;
        if (!isDone()) writeCheckpoint(runDir, history, state);
        return record;
      });
      onEvent({ type: 'epoch', record, epochs });
      // Said at epochs 1, 2, 4, 8 and so on.
      if (record.dev.f1 === 0 && Number.isInteger(Math.log2(epoch))) notify(describeStall(record, linkCount));
    }
    finish(
      runDir,
      { ...model, thresholds: train.tuneThresholds ? await tuneThresholds() : undefined },
      history,
    );
  } finally {
    learner.dispose();
    predictor.dispose();
  }
  return history;
}
