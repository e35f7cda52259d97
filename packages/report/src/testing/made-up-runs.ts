// Runs that no model produced, for tests and the benchmark.
import { identify, resolveSpec, type RunRequest } from '@birte/ablations';
import { RESULTS_VERSION } from '@birte/config';
import { catalog, type DatasetRef, type Triple } from '@birte/datasets';
import { evaluate, type Evaluation, type Prediction, type Route } from '@birte/metrics';
import { seededRandom } from '@birte/platform';
import type { FinishedRun } from '../configurations.ts';

export function datasetRef(name: string, changes: Partial<DatasetRef> = {}): DatasetRef {
  const entry = catalog.find((candidate) => candidate.name === name);
  const origin = entry ? 'catalog' : name === 'sample' ? 'sample' : 'user';
  const [label, match] = [entry?.label ?? name, entry?.match ?? 'exact'];
  return {
    name,
    label,
    origin,
    path: origin === 'user' ? `/data/${name}` : null,
    checksum: `sum-${name}`,
    match,
    ...changes,
  };
}

function tripleIn(text: string, [subject, relation, object]: string[]): Triple {
  const entity = (name: string) => {
    const start = text.indexOf(name);
    return start < 0
      ? { text: name, start: null, end: null }
      : { text: name, start, end: start + name.length };
  };
  return { subject: entity(subject), relation, object: entity(object) };
}

export function prediction(text: string, gold: string[][], triples: string[][], ground = {}): Prediction {
  const located = (all: string[][]) => all.map((triple) => tripleIn(text, triple));
  return { text, gold: located(gold), triples: located(triples), ground };
}

/** An evaluation whose precision, recall and F1 are all the given percentage. */
function scoring(f1: number): Evaluation {
  const counts = { correct: Math.round(10 * f1), predicted: 1000, gold: 1000 };
  return { ...evaluate([], 'exact', []), byMatch: { exact: counts, partial: counts, 'last-word': counts } };
}

export function madeUpRun(
  request: RunRequest,
  dataset: DatasetRef,
  test: Evaluation,
  epochs = 3,
): FinishedRun {
  const { spec, overrides } = resolveSpec(request, dataset.name);
  const ids = identify(spec, dataset.checksum, null);
  const pace = 1 + seededRandom(ids.configId).below(100) / 50;
  const curve = Array.from({ length: epochs }, (_, index) => {
    const f1 = 0.9 * (1 - Math.exp((-6 * pace * index) / epochs));
    const dev = { correct: 0, predicted: 0, gold: 0, precision: f1, recall: f1, f1 };
    const loss = 1 / (1 + pace * index);
    const losses = { subject: loss / 3, object: loss / 3, relation: loss / 3 };
    return { epoch: index + 1, loss, losses, dev, devGround: test.ground, seconds: 1 };
  });
  const environment = {
    commit: null,
    host: 'host',
    device: 'cpu',
    precision: 'fp32' as const,
    libraries: {},
  };
  return {
    ...{ ...ids, spec, overrides, dataset, encoderRevision: null, resultsVersion: RESULTS_VERSION },
    status: 'done',
    error: null,
    result: { epochs: curve, bestEpoch: epochs, test, seconds: epochs, modelDir: '', environment },
  };
}

/** A run for each F1, with seeds from 1. */
export function seedsScoring(request: RunRequest, dataset: DatasetRef, f1s: number[]): FinishedRun[] {
  return f1s.map((f1, index) => madeUpRun({ ...request, seed: index + 1 }, dataset, scoring(f1)));
}

/** Sentences of about NYT's length and number of triples, with a tenth of the triples wrong. */
export function madeUpPredictions(
  sentences: number,
  relations: number,
  routes: Route[],
  seed: number,
): Prediction[] {
  const [data, model] = [seededRandom('data'), seededRandom('model', seed)];
  const word = () =>
    Array.from({ length: 2 + data.below(6) }, () => data.pick([...'aeioubdlmnrst'])).join('');
  const vocabulary = Array.from({ length: 3000 }, word);
  return Array.from({ length: sentences }, () => {
    const words = Array.from({ length: 38 }, () => data.pick(vocabulary));
    const names = [0, 1, 2, 3].map((index) => (words[4 + 9 * index] = `N${word()}`));
    const gold = Array.from({ length: data.pick([1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5]) }, () => [
      data.pick(names.slice(0, 2)),
      `/made/up/relation_${data.below(relations)}`,
      data.pick(names.slice(2)),
    ]);
    const triples = gold.map((triple) =>
      model.chance(0.1) ? triple.with(2 * model.below(2), words[0]) : triple,
    );
    const ground = routes.map((route) => [route, triples.map((triple) => triple[route === 'o2s' ? 2 : 0])]);
    const made = prediction(words.join(' '), gold, triples, Object.fromEntries(ground));
    for (const triple of made.triples) triple.score = 0.5 + model.below(2 ** 20) / 2 ** 21;
    return made;
  });
}
