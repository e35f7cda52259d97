import type { MatchRule } from '@birte/datasets';
import type { Measure } from '@birte/experiments';
import { type Counts, type Evaluation, meanAndDeviation, type Route, scoresOf } from '@birte/metrics';
import type { Configuration } from './configurations.ts';
import { groupBy } from './grouping.ts';

/** A percentage read from one run's counts. Null where the test set holds nothing to measure it on. */
export type Reading = (test: Evaluation) => number | null;

export const measureNames: Record<Measure, string> = {
  precision: 'Prec.',
  recall: 'Rec.',
  f1: 'F1',
  normal: 'Normal',
  seo: 'SEO',
  epo: 'EPO',
  1: 'T=1',
  2: 'T=2',
  3: 'T=3',
  4: 'T=4',
  '5+': 'T≥5',
  groundF1: 'Ground F1',
  groundFailures: 'Share',
  unseenF1: 'Unseen F1',
  entityF1: 'Entity F1',
  boundaryF1: 'Boundary F1',
  strictF1: 'Strict F1',
};

export function f1Of(counts: Counts | undefined): number | null {
  return counts?.gold ? 100 * scoresOf(counts).f1 : null;
}

export function readingOf(
  measure: Measure,
  { match, route }: { match?: MatchRule; route?: Route } = {},
): Reading {
  switch (measure) {
    case 'precision':
    case 'recall':
    case 'f1':
      return (test) => 100 * scoresOf(test.byMatch[match ?? test.match]!)[measure];
    case 'normal':
    case 'seo':
    case 'epo':
      return (test) => f1Of(test.byOverlap[measure]);
    case 'groundF1':
      return (test) => f1Of(route && test.ground[route]);
    case 'groundFailures':
      return ({ groundFailures: { missed, ungrounded } }) =>
        missed > 0 ? (100 * ungrounded) / missed : null;
    case 'unseenF1':
      return (test) => f1Of(test.unseen);
    case 'entityF1':
      return (test) => f1Of(test.entities);
    case 'boundaryF1':
      return (test) => f1Of(test.byMatch.boundary);
    case 'strictF1':
      return (test) => f1Of(test.byMatch.strict);
    default:
      return (test) => f1Of(test.byTripleCount[measure]);
  }
}

/** Above zero where the difference is for the better. */
export function gainOf(measure: Measure, difference: number): number {
  return measure === 'groundFailures' ? -difference : difference;
}

/** A value for each seed that has one on every fold: their mean. Most datasets are a single fold. */
export function overSeeds(folds: Configuration[], read: Reading): number[] {
  const runs = folds.flatMap((fold) => fold.runs);
  return groupBy(runs, ({ spec }) => String(spec.seed))
    .map((seed) => seed.flatMap(({ result }) => read(result.test) ?? []))
    .filter((values) => values.length === folds.length)
    .map((values) => meanAndDeviation(values).mean);
}
