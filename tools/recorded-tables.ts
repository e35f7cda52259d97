// The parts of the manual that are made from the runs in experiments/results.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@birte/platform';
import { buildReport } from '@birte/report';
import { readExport } from '@birte/results';

const ON_ONE_PAGE = ['verdicts', 'table-2', 'table-3', 'table-4', 'table-5', 'table-6', 'table-7'];
const ON_THEIR_OWN = ['differences.md', 'unseen-triples.md', 'ablation-effects.svg'];

/** A note is given where it first applies. results.md has one command for all the gaps. */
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
  const tables = joinTables(ON_ONE_PAGE.map((name) => files.get(`${name}.md`)!));
  return new Map([
    ['docs/tables/paper.md', `# The paper's tables under \`quick\`\n\n${tables}\n`],
    ...ON_THEIR_OWN.map((name) => [`docs/tables/${name}`, files.get(name)!] as const),
  ]);
}
