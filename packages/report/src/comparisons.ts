// Tests the paper's claims on the measured runs.
import type { DatasetRef } from '@birte/datasets';
import { type Claim, claims, type ModelRow, publishedFigure } from '@birte/experiments';
import { compareSeeds, compareSentences, type Counts, type Difference, holm } from '@birte/metrics';
import type { Configuration } from './configurations.ts';
import { type Edition, extraSetups, findShown, shownByDataset } from './edition.ts';
import { gainOf, overSeeds, readingOf } from './measures.ts';
import { rowSlot, type Setup, setupTitle } from './setup.ts';

const ALPHA = 0.05;

export const verdicts = ['held', 'reversed', 'ruled out', 'inconclusive', 'not tested'] as const;
export type Verdict = (typeof verdicts)[number];

/** For each run, the counts of each test sentence. Null unless every run has its predictions. */
export type SentencesOf = (configuration: Configuration) => Counts[][] | null;

/** One of a claim's comparisons, as the row minus its reference. */
export interface Comparison extends Difference {
  claim: Claim;
  row: ModelRow;
  sides: [row: Configuration, reference: Configuration];
  /** The seeds on each side. */
  n: number[];
  /** The interval covers the choice of test sentences as well as the seeds. */
  coversSentences: boolean;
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

function compareSides(
  sides: Comparison['sides'],
  claim: Claim,
  row: ModelRow,
  sentencesOf: SentencesOf,
): Omit<Uncorrected, 'published'>[] {
  // Between two versions of the code or the profile, a difference would not be the ablation's alone.
  if (sides[0].vintage !== sides[1].vintage) return [];
  const { measure } = claim;
  const [a, b] = sides.map((side) => overSeeds([side], readingOf(measure, { route: row.route })));
  if (a.length === 0 || b.length === 0) return [];
  const common = { claim, row, sides, n: [a.length, b.length] };
  // One seed shows nothing of the spread between seeds, which a claim about a model must outlast.
  const canPair = (measure === 'f1' || measure === 'recall') && a.length > 1 && b.length > 1;
  const [first, second] = canPair ? sides.map(sentencesOf) : [];
  if (!canPair || !first || !second) return [{ ...common, ...compareSeeds(a, b), coversSentences: false }];
  const { mean, test } = compareSentences(first, second, measure);
  return [
    {
      ...common,
      mean: 100 * mean,
      test: test && { ...test, low: 100 * test.low, high: 100 * test.high },
      coversSentences: true,
    },
  ];
}

function compareClaim(
  edition: Edition,
  dataset: string,
  setup: Setup | null,
  claim: Claim,
  sentencesOf: SentencesOf,
): Uncorrected[] {
  return claim.comparisons.flatMap((pair) => {
    const [first, second] = pair.map((row) =>
      findShown(edition, rowSlot(row, edition.profile, setup), dataset),
    );
    if (!first || !second) return [];
    const [x, y] = edition.own ? [] : pair.map((row) => publishedFigure(row, first.dataset, claim.measure));
    const published = x === undefined || y === undefined ? null : x - y;
    return compareSides([first, second], claim, pair[0], sentencesOf).map((one) => ({ ...one, published }));
  });
}

/** Each variant from a grid file against the full model, as if its author claimed that it is better. */
function compareOwn(
  edition: Edition,
  configurations: Configuration[],
  setup: Setup | null,
  sentencesOf: SentencesOf,
): Uncorrected[] {
  return configurations
    .filter(({ runs }) => runs[0].variantSettings)
    .flatMap((own) => {
      const row: ModelRow = { model: own.model, variant: own.variant, encoder: 'bert' };
      const reference = { ...row, variant: 'full' };
      const full = findShown(edition, rowSlot(reference, edition.profile, setup), own.dataset.name);
      if (full?.setup.key !== own.setup.key) return [];
      const claim: Claim = {
        statement: `${own.variant} beats the full model`,
        measure: 'f1',
        comparisons: [[row, reference]],
        better: 'row',
      };
      return compareSides([own, full], claim, row, sentencesOf).map((one) => ({ ...one, published: null }));
    });
}

function verdictOf({ claim, mean, test, published }: Uncorrected, p: number | null): Verdict {
  if (p === null || !test) return 'not tested';
  const inFavour = (difference: number): number =>
    gainOf(claim.measure, difference) * (claim.better === 'row' ? 1 : -1);
  if (p < ALPHA) return inFavour(mean) > 0 ? 'held' : 'reversed';
  const isRuledOut =
    published !== null && inFavour(published) > Math.max(0, inFavour(test.low), inFavour(test.high));
  return isRuledOut ? 'ruled out' : 'inconclusive';
}

function correct(comparisons: Uncorrected[]): Comparison[] {
  const corrected = holm(comparisons.flatMap(({ test }) => test?.p ?? [])).values();
  return comparisons.map((comparison) => {
    const correctedP = comparison.test ? (corrected.next().value ?? null) : null;
    return { ...comparison, correctedP, verdict: verdictOf(comparison, correctedP) };
  });
}

export function familiesOf(edition: Edition, sentencesOf: SentencesOf): Family[] {
  const families = [null, ...extraSetups(edition)].flatMap((setup) =>
    shownByDataset(edition).map(({ dataset, configurations }) => ({
      dataset,
      setup,
      title: setup ? `${dataset.label} (${setupTitle(setup)})` : dataset.label,
      comparisons: correct([
        ...claims.flatMap((claim) => compareClaim(edition, dataset.name, setup, claim, sentencesOf)),
        ...compareOwn(edition, configurations, setup, sentencesOf),
      ]),
    })),
  );
  return families.filter(({ comparisons }) => comparisons.length > 0);
}

/** A claim holds if all of its comparisons do, and is reversed or ruled out if any is. Null if none could be made. */
export function judge(claim: Claim, family: Family): { verdict: Verdict; count: number } | null {
  const own = family.comparisons.filter((one) => one.claim === claim);
  const count = (wanted: Verdict): number => own.filter(({ verdict }) => verdict === wanted).length;
  if (own.length === 0) return null;
  for (const verdict of ['reversed', 'ruled out'] as const)
    if (count(verdict) > 0) return { verdict, count: count(verdict) };
  if (count('held') === claim.comparisons.length) return { verdict: 'held', count: count('held') };
  return { verdict: count('inconclusive') > 0 ? 'inconclusive' : 'not tested', count: count('held') };
}
