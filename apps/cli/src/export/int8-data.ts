// What an int8 export is calibrated on and judged by: the run's data, or else texts of the user's.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  catalog,
  type Dataset,
  loadDataset,
  type MatchRule,
  presentFiles,
  readDataset,
  readLines,
  sampleEntry,
} from '@birte/datasets';
import { MOST_TEXT_BYTES, readModelConfig } from '@birte/extraction';
import { countMatches, type Prediction, scoresOf } from '@birte/metrics';
import type { Int8Options } from '@birte/onnx';
import { homeFolder, UserError } from '@birte/platform';

/** More texts than this barely move a scale. */
const CALIBRATION_TEXTS = 256;
const CHECKED_TEXTS = 1000;
const FEWEST_TEXTS = 20;
const MOST_F1_LOSS = 0.003;
const LEAST_AGREEMENT = 0.98;

/** At most `count`, evenly spaced. */
function spread<Item>(items: Item[], count: number): Item[] {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, index) => items[Math.floor(index * step)]);
}

const f1Of = (predictions: Prediction[], rule: MatchRule): number =>
  scoresOf(countMatches(predictions, rule)).f1;

/** The dataset of the model's run, if it is still where it was. Nothing is downloaded. */
async function datasetOfRun(folder: string, name: string): Promise<Dataset | undefined> {
  const history = join(folder, 'history.json');
  if (existsSync(history) && existsSync(homeFolder())) {
    const { runId } = JSON.parse(readFileSync(history, 'utf8')) as { runId: string };
    const [run] = await (await import('@birte/runs')).withStore((store) => store.runsById([runId]));
    if (run?.dataset.path) return existsSync(run.dataset.path) ? loadDataset(run.dataset) : undefined;
  }
  const entry = [sampleEntry, ...catalog].find((each) => each.name === name);
  return entry && presentFiles(entry).train ? readDataset(name) : undefined;
}

export async function byDevF1(folder: string, given: string | undefined): Promise<Int8Options> {
  const { spec, relations, entityTypes } = readModelConfig(folder);
  const dataset = await (given === undefined ? datasetOfRun(folder, spec.dataset) : readDataset(given));
  if (!dataset)
    throw new UserError(
      `--int8 needs text to calibrate on, and the model's dataset, ${spec.dataset}, is not at hand. Say where it is with --dataset, or give a few hundred typical texts, one a line, with --texts FILE.`,
    );
  const unknown = dataset.relations.find((relation) => !relations.includes(relation));
  if (unknown !== undefined)
    throw new UserError(
      `${dataset.label} is not the model's data: the model has no relation "${unknown}". Give its own with --dataset, or typical texts with --texts FILE.`,
    );
  // A model without entity types would score zero under the strict rule, both before and after.
  const rule = dataset.match === 'strict' && entityTypes.length === 0 ? 'boundary' : dataset.match;
  const { train, dev } = dataset.splits;
  return {
    calibration: spread(train, CALIBRATION_TEXTS),
    check: dev,
    score: (predicted) => f1Of(predicted, rule),
    mostLoss: MOST_F1_LOSS,
  };
}

/** Agreement is the F1 of int8's triples, with fp32's as the gold. It is measured on texts that set no scale. */
export async function byAgreement(file: string): Promise<Int8Options> {
  const lines = await Array.fromAsync(readLines(file, { maxLineBytes: MOST_TEXT_BYTES }));
  const texts = [...new Set(lines.filter((line) => line.trim()))].map((text) => ({ text, triples: [] }));
  if (texts.length < FEWEST_TEXTS)
    throw new UserError(
      `--int8 needs at least ${FEWEST_TEXTS} different texts, one a line, and ${file} has ${texts.length}. A few hundred are better.`,
    );
  const calibration = spread(texts, Math.min(CALIBRATION_TEXTS, texts.length >> 1));
  return {
    calibration,
    check: spread([...new Set(texts).difference(new Set(calibration))], CHECKED_TEXTS),
    score(predicted, exact) {
      if (exact.every(({ triples }) => triples.length === 0))
        throw new UserError(
          `The model finds no triple in ${file}, so int8 cannot be judged by it. Give texts like those that it was trained on.`,
        );
      return f1Of(
        predicted.map((prediction, index) => ({ ...prediction, gold: exact[index].triples })),
        'exact',
      );
    },
    mostLoss: 1 - LEAST_AGREEMENT,
  };
}
