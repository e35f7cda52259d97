// The parts of the manual that are made from the runs in experiments/results.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@birte/platform';
import { buildReport } from '@birte/report';
import { readExport } from '@birte/results';

const PAGE = 'docs/results.md';
const MARK = '<!-- `npm run tables` writes all that follows. -->';
const ON_THE_PAGE = ['verdicts', 'table-2', 'table-3', 'table-4', 'table-5', 'table-6', 'table-7'];
const BESIDE_THE_PAGE = ['differences.md', 'unseen-triples.md', 'ablation-effects.svg'];

/** One section of the page: a note is given where it first applies, and the page has one command for all gaps. */
function joinTables(tables: string[]): string {
  const lines = tables.flatMap((table) => table.split('To fill the gaps:')[0].split('\n'));
  return lines
    .filter((line, index) => !line.startsWith('- ') || lines.indexOf(line) === index)
    .map((line) => line.replace(/^#/, '##'))
    .join('\n')
    .replaceAll(/\n{3,}/g, '\n\n')
    .trimEnd();
}

/** Texts by their path in the repository. */
export async function recordedTables(): Promise<Map<string, string>> {
  const folder = join(packageRoot, 'experiments', 'results');
  const runs = await Promise.all(readdirSync(folder).map((name) => readExport(join(folder, name))));
  const { files } = buildReport({ runs: runs.flat(), profile: 'quick' });
  const [prose] = readFileSync(join(packageRoot, PAGE), 'utf8').split(MARK);
  const tables = joinTables(ON_THE_PAGE.map((name) => files.get(`${name}.md`)!));
  return new Map([
    [PAGE, `${prose}${MARK}\n\n${tables}\n`],
    ...BESIDE_THE_PAGE.map((name) => [`docs/tables/${name}`, files.get(name)!] as const),
  ]);
}
