// Writes graphs in int8, and spares the noisiest roundings until the model loses little enough.
import type { Model } from '@birte/core';
import type { Example } from '@birte/datasets';
import { Predictor, predictSplit } from '@birte/extraction';
import type { Compile } from '@birte/graph';
import type { Prediction } from '@birte/metrics';
import { openSessions } from '../sessions.ts';
import { type Recorded, writeGraphs } from '../writing/graphs.ts';
import { Calibration, observing } from './calibration.ts';
import { Quantiser, type Rounding } from './quantiser.ts';

export interface Trial {
  /** The scores in fp32 and in int8. */
  before: number;
  after: number;
  /** What was left unrounded. */
  spared: Rounding[];
}

export interface Int8Options {
  /** The texts that set each product's scales. */
  calibration: Example[];
  /** The texts that are scored. */
  check: Example[];
  /** Of the predictions for `check`, given those of fp32. */
  score(predicted: Prediction[], exact: Prediction[]): number;
  mostLoss: number;
  /** Hears of each trial that lost too much. */
  onRetry?(trial: Trial): void;
}

/** The folder is left with the graphs of the trial that is returned. */
export async function writeInt8Graphs(
  folder: string,
  model: Model,
  recorded: Recorded,
  { calibration, check, score, mostLoss, onRetry }: Int8Options,
): Promise<Trial> {
  async function predict(examples: Example[], wrap = (compile: Compile) => compile): Promise<Prediction[]> {
    await using runtime = await openSessions(folder, recorded.stages.keys());
    return await predictSplit(examples, new Predictor(model, wrap(runtime.compile)));
  }

  writeGraphs(folder, recorded, observing);
  const calibrated = new Calibration();
  await predict(calibration, (compile) => calibrated.watch(compile));
  const exact = await predict(check);
  const before = score(exact, exact);

  const quantiser = new Quantiser(calibrated.observed);
  for (let spared: Rounding[] = []; ;) {
    const arithmetic = quantiser.arithmetic(spared);
    writeGraphs(folder, recorded, arithmetic);
    const trial = { before, after: score(await predict(check), exact), spared };
    if (before - trial.after <= mostLoss || arithmetic.applied.size === 0) return trial;
    onRetry?.(trial);
    // The count doubles, so few trials lie between all int8 and none.
    const noisiest = [...arithmetic.applied.values()].sort((a, b) => b.noise - a.noise);
    spared = [...spared, ...noisiest.slice(0, Math.max(1, spared.length))];
  }
}
