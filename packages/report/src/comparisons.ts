// Tests the paper's claims on the measured runs.
import type { DatasetRef } from '@birte/datasets';
import { type Claim, claims, type ModelRow, publishedFigure } from '@birte/experiments';
import { compareSeeds, type Difference, holm } from '@birte/metrics';
import type { Configuration } from './configurations.ts';
import { type Edition, extraSetups, findShown, shownByDataset } from './edition.ts';
import { gainOf, overSeeds, readingOf } from './measures.ts';
import { rowSlot, type Setup, setupTitle } from './setup.ts';

const ALPHA = 0.05;

export type Verdict = 'held' | 'reversed' | 'not distinguishable' | 'not tested';

/** One of a claim's comparisons, as the row minus its reference. */
export interface Comparison extends Difference {
  claim: Claim;
  row: ModelRow;
  sides: [row: Configuration, reference: Configuration];
  /** The seeds on each side. */
  n: number[];
  correctedP: number | null;
  verdict: Verdict;
  /** The same difference between the paper's figures. */
  published: number | null;
}

/** The comparisons on one dataset under one setup, which are corrected for together. */
export interface Family {
  dataset: DatasetRef;
  /** Null for the papers' rows as the profile trains them. */
  setup: Setup | null;
  title: string;
  comparisons: Comparison[];
}

type Uncorrected = Omit<Comparison, 'correctedP' | 'verdict'>;

function compare(edition: Edition, dataset: string, setup: Setup | null, claim: Claim): Uncorrected[] {
  return claim.comparisons.flatMap((pair): Uncorrected[] => {
    const [first, second] = pair.map((row) =>
      findShown(edition, rowSlot(row, edition.profile, setup), dataset),
    );
    // Between two versions of the code or the profile, a difference would not be the ablation's alone.
    if (!first || !second || first.vintage !== second.vintage) return [];
    const read = readingOf(claim.measure, { route: pair[0].route });
    const [a, b] = [first, second].map((side) => overSeeds([side], read));
    if (a.length === 0 || b.length === 0) return [];
    const [x, y] = edition.own ? [] : pair.map((row) => publishedFigure(row, first.dataset, claim.measure));
    const published = x === undefined || y === undefined ? null : x - y;
    return [
      {
        ...compareSeeds(a, b),
        claim,
        row: pair[0],
        sides: [first, second],
        n: [a.length, b.length],
        published,
      },
    ];
  });
}

function verdictOf({ claim, mean }: Uncorrected, p: number | null): Verdict {
  if (p === null) return 'not tested';
  if (p >= ALPHA) return 'not distinguishable';
  const rowIsBetter = gainOf(claim.measure, mean) > 0;
  return rowIsBetter === (claim.better === 'row') ? 'held' : 'reversed';
}

function correct(comparisons: Uncorrected[]): Comparison[] {
  const corrected = holm(comparisons.flatMap(({ test }) => test?.p ?? [])).values();
  return comparisons.map((comparison) => {
    const correctedP = comparison.test ? (corrected.next().value ?? null) : null;
    return { ...comparison, correctedP, verdict: verdictOf(comparison, correctedP) };
  });
}

export function familiesOf(edition: Edition): Family[] {
  const families = [null, ...extraSetups(edition)].flatMap((setup) =>
    shownByDataset(edition).map(({ dataset }) => ({
      dataset,
      setup,
      title: setup ? `${dataset.label} (${setupTitle(setup)})` : dataset.label,
      comparisons: correct(claims.flatMap((claim) => compare(edition, dataset.name, setup, claim))),
    })),
  );
  return families.filter(({ comparisons }) => comparisons.length > 0);
}

/** A claim holds if all of its comparisons do, and is reversed if any is. Null if none could be made. */
export function judge(claim: Claim, family: Family): { verdict: Verdict; count: number } | null {
  const verdicts = family.comparisons.filter((one) => one.claim === claim).map(({ verdict }) => verdict);
  const count = (wanted: Verdict): number => verdicts.filter((verdict) => verdict === wanted).length;
  if (verdicts.length === 0) return null;
  if (count('reversed') > 0) return { verdict: 'reversed', count: count('reversed') };
  if (count('held') === claim.comparisons.length) return { verdict: 'held', count: count('held') };
  return {
    verdict: count('not distinguishable') > 0 ? 'not distinguishable' : 'not tested',
    count: count('held'),
  };
}
