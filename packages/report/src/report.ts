import { type Counts, countBySentence, type Prediction } from '@birte/metrics';
import type { StoredRun } from '@birte/results';
import type { SentencesOf } from './comparisons.ts';
import { type Configuration, groupRuns, runCount } from './configurations.ts';
import { type Contents, contentsOf } from './contents.ts';
import { editionsOf } from './editions.ts';
import { ALL_ERRORS, sampleErrors, SOME_ERRORS } from './error-samples.ts';
import { formatsOf } from './formats/formats.ts';
import { latexDocument } from './formats/latex.ts';
import { toPage } from './page/page.ts';
import { standalone } from './plots/draw.ts';
import type { DatasetCounts } from './tables/dataset-table.ts';

export interface ReportInput {
  /** Finished runs make the figures, and failed or diverged ones mark them. Others are ignored. */
  runs: StoredRun[];
  /** For the intervals, and for the error browser, which is the only part of a report that holds a dataset's text. */
  predictionsOf?: (runId: string) => Prediction[] | null;
  /** `all` shows every mistake of every configuration, however large the page gets. The default is `some`. */
  errors?: 'some' | 'all' | 'none';
  /** For Table 1. */
  counts?: DatasetCounts[];
  /** The profile whose tables are at the top. The default is the one with most runs. */
  profile?: string;
}

export interface Report {
  /** Texts by relative path. `index.html` needs none of the others. */
  files: Map<string, string>;
  /** The copies of the tables. The first is in the folder '', and has the papers' datasets. */
  editions: { folder: string; profile: string; dataset: string | null; runs: number }[];
}

function filesOf({
  edition,
  papers,
  claims,
  typed,
  details,
  effects,
  learningCurves,
  breakdowns,
}: Contents): [string, string][] {
  const { folder, label } = edition;
  const tables = [...papers, ...claims, ...typed, ...details];
  const pictures = [...effects, ...learningCurves, ...breakdowns.flatMap(({ plots }) => plots)];
  const files = [
    ...tables.flatMap((table) =>
      formatsOf(table, edition).map(({ extension, text }) => [`${table.id}.${extension}`, text]),
    ),
    ['all-tables.tex', latexDocument(tables, label)],
    ...pictures.map(({ id, svg }) => [`${id}.svg`, standalone(svg)]),
  ];
  return files.map(([name, text]) => [folder ? `${folder}/${name}` : name, text]);
}

/** Reads each configuration's predictions once. */
function sentenceCounter(predictionsOf: NonNullable<ReportInput['predictionsOf']>): SentencesOf {
  const known = new Map<Configuration, Counts[][] | null>();
  return (configuration) =>
    known.getOrInsertComputed(configuration, ({ runs, dataset }) => {
      const counted = runs
        .map(({ runId }) => predictionsOf(runId))
        .flatMap((own) => (own ? [countBySentence(own, dataset.match)] : []));
      return counted.length === runs.length ? counted : null;
    });
}

/** Reads nothing but its input, and gives the same files for the same runs in any order. */
export function buildReport({
  runs,
  predictionsOf = () => null,
  errors = 'some',
  counts = [],
  profile,
}: ReportInput): Report {
  const editions = editionsOf(groupRuns(runs), profile);
  const sentencesOf = sentenceCounter(predictionsOf);
  const contents = editions.map((edition) => contentsOf(edition, counts, sentencesOf));
  const shown = editions.flatMap((edition) => edition.shown);
  const samples =
    errors === 'none'
      ? null
      : sampleErrors(shown, predictionsOf, errors === 'all' ? ALL_ERRORS : SOME_ERRORS);
  return {
    files: new Map([...contents.flatMap(filesOf), ['index.html', toPage(contents, samples)]]),
    editions: editions.map((edition) => ({
      folder: edition.folder,
      profile: edition.profile,
      dataset: edition.own?.name ?? null,
      runs: runCount(edition.shown),
    })),
  };
}
