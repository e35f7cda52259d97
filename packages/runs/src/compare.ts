// The difference in test F1 between two systems: the runs of a configuration, one run, or a file of predictions.
import { type Example, type MatchRule, pairPredictions } from '@birte/datasets';
import {
  compareSeeds,
  compareSentences,
  countBySentence,
  meanAndDeviation,
  type Prediction,
  scoresOf,
  countMatches,
} from '@birte/metrics';
import { UserError } from '@birte/platform';
import type { ResultStore, StoredRun } from '@birte/results';

type Paired = Pick<Prediction, 'text' | 'gold' | 'triples' | 'goldEntities'>;

export type System = { file: string } | { runs: StoredRun[]; predictions: Paired[][] | null };

export interface SystemComparison {
  match: MatchRule;
  /** Each side's mean F1 over its n runs. */
  a: { f1: number; n: number };
  b: { f1: number; n: number };
  difference: number;
  /** Both are null where there is no spread to judge by. */
  interval: [low: number, high: number] | null;
  p: number | null;
  /** What the interval allows for. */
  over: ('seeds' | 'sentences')[];
}

export function systemOfRuns(store: ResultStore, runIds: string[]): System {
  const predictions = runIds.map((runId) => store.predictionsOf(runId));
  return {
    runs: store.runsById(runIds),
    predictions: predictions.includes(null) ? null : (predictions as Paired[][]),
  };
}

const goldOf = (pairs: Paired[]): Example[] =>
  pairs.map(({ text, gold, goldEntities }) => ({ text, triples: gold, entities: goldEntities }));

/** Each side's predictions for each of its runs. A file is scored against `gold`, or else the labels that either side has. */
async function predictionsOf(
  systems: System[],
  gold: string | undefined,
  match: MatchRule,
  onNote: (note: string) => void,
): Promise<(Paired[][] | null)[]> {
  const stored = systems.flatMap((system) => ('runs' in system && system.predictions) || []);
  let labels = gold ?? (stored.length > 0 ? goldOf(stored[0]) : undefined);
  const sides = [];
  for (const system of systems) {
    if ('runs' in system) {
      sides.push(system.predictions);
      continue;
    }
    const { pairs, notes } = await pairPredictions(system.file, labels, match);
    notes.forEach(onNote);
    labels ??= goldOf(pairs);
    sides.push([pairs]);
  }
  return sides;
}

export async function compareSystems(
  systems: [System, System],
  options: { gold?: string; match?: MatchRule; onNote(note: string): void },
): Promise<SystemComparison> {
  const runs = systems.flatMap((system) => ('runs' in system ? system.runs : []));
  if (new Set(runs.map(({ dataset }) => dataset.checksum)).size > 1)
    throw new UserError(
      `The two sides were tested on different data: ${runs[0].dataset.label} and ${runs.at(-1)!.dataset.label}.`,
    );
  if (options.gold && runs.length > 0)
    throw new UserError('A run has its own gold labels. --gold is for comparing two files.');
  const match = options.match ?? runs[0]?.dataset.match ?? 'exact';
  if (runs.some(({ result }) => !result!.test.byMatch[match]))
    throw new UserError(`These runs were not scored by the rule ${match}.`);
  if (
    runs.length > 0 &&
    systems.some((system) => 'file' in system) &&
    systems.some((system) => 'runs' in system && !system.predictions)
  )
    throw new UserError('An imported run has no predictions, so it cannot be compared with a file.');

  const sides = await predictionsOf(systems, options.gold, match, options.onNote);
  const [first, second] = systems.map((system, index) =>
    ('runs' in system
      ? system.runs.map(({ result }) => result!.test.byMatch[match]!)
      : [countMatches(sides[index]![0], match)]
    ).map((counts) => scoresOf(counts).f1),
  );
  // A file has its texts in any order.
  const [x, y] = sides.map((side) =>
    side?.map((pairs) =>
      countBySentence(
        pairs.toSorted((p, q) => (p.text < q.text ? -1 : Number(p.text > q.text))),
        match,
      ),
    ),
  );
  if (x && y && x[0].length !== y[0].length)
    throw new UserError(`One side has ${x[0].length} texts, and the other ${y[0].length}.`);
  const { mean, test } = x && y ? compareSentences(x, y) : compareSeeds(first, second);
  const [a, b] = [first, second].map((scores) => ({ f1: meanAndDeviation(scores).mean, n: scores.length }));
  const over: SystemComparison['over'] = [
    ...(a.n > 1 || b.n > 1 ? (['seeds'] as const) : []),
    ...(x && y ? (['sentences'] as const) : []),
  ];
  return {
    match,
    a,
    b,
    difference: mean,
    interval: test && [test.low, test.high],
    p: test?.p ?? null,
    over: test ? over : [],
  };
}
