import {
  checkData,
  type DataCheck,
  type DataProfile,
  describeAcrossSplits,
  describePlace,
  describeUnaligned,
} from '@birte/datasets';
import { columns, percent, printResult } from '../output.ts';

const measures: Record<string, (profile: DataProfile) => string | number> = {
  Sentences: ({ sentences }) => sentences,
  '  without triples': ({ withoutTriples }) => withoutTriples,
  '  Normal': ({ normal }) => normal,
  '  SEO': ({ seo }) => seo,
  '  EPO': ({ epo }) => epo,
  'Words, median': ({ words }) => words.median,
  'Words, most': ({ words }) => words.max,
  Relations: ({ relations }) => relations,
  Triples: ({ triples }) => triples,
  '  unaligned': ({ unaligned }) => unaligned,
  '  other accents than the text': ({ accentDiffers }) => accentDiffers,
  '  cutting a word': ({ insideWord }) => insideWord,
  'Recall ceiling, nearest (%)': ({ recallCeiling }) => percent(recallCeiling.nearest),
  'Recall ceiling, nested (%)': ({ recallCeiling }) => percent(recallCeiling.nested),
};

/** A benchmark can have thousands of one kind, which would bury the rest. */
const MOST_OF_A_KIND = 50;

function describeFaults({ faults }: DataCheck): string[] {
  const byKind = Map.groupBy(faults, ({ kind, detail }) => (kind === 'reading' ? detail : kind));
  return [...byKind.values()].flatMap((ofKind) => [
    ...ofKind.slice(0, MOST_OF_A_KIND).map((fault) => `${describePlace(fault)}: ${fault.detail}`),
    ...(ofKind.length > MOST_OF_A_KIND
      ? [`... and ${ofKind.length - MOST_OF_A_KIND} more of this kind, which --json lists.`]
      : []),
  ]);
}

function describeCheck(path: string, report: DataCheck): string {
  const splits = Object.entries(report.splits);
  const profiles = splits.length === 1 ? splits : [...splits, ['all', report] as const];
  const headings = profiles.map(([name]) => name);
  const frequencies = profiles.map(
    ([, { relationCounts }]) => new Map(relationCounts.map(({ relation, triples }) => [relation, triples])),
  );
  const problems = report.problems.map(
    (problem) =>
      `${describePlace(problem)}: ${describeUnaligned(problem)}, in ${JSON.stringify(problem.triple)}`,
  );
  const sections = [
    [[`${path} (${report.formats.join(', ')})`]],
    [
      ['', ...headings],
      ...Object.entries(measures).map(([name, of]) => [name, ...profiles.map(([, profile]) => of(profile))]),
    ],
    [
      ['Relation', ...headings],
      ...report.relationCounts.map(({ relation }) => [
        relation,
        ...frequencies.map((counts) => counts.get(relation) ?? 0),
      ]),
    ],
    report.typeCounts.length > 0
      ? [['Entity type', 'all'], ...report.typeCounts.map(({ type, entities }) => [type, entities])]
      : [],
    [...problems, ...describeFaults(report)].map((line) => [line]),
    [...describeAcrossSplits(report), ...report.notes].map((line) => [line]),
  ];
  return sections
    .filter((rows) => rows.length > 0)
    .map(columns)
    .join('\n\n');
}

export async function check(path: string, options: { json?: boolean }): Promise<void> {
  const report = await checkData(path);
  printResult(options, report, () => describeCheck(path, report));
}
