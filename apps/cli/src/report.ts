import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { profileNames } from '@birte/config';
import { notice, pickName, UserError } from '@birte/platform';
import { buildReport, countDatasets, type Report, type ReportInput, writeReport } from '@birte/report';
import { readExport, type ResultStore, type StoredRun } from '@birte/results';
import { withResults } from '@birte/runs';
import { columns, printResult } from './output.ts';

export interface ReportFlags {
  out: string;
  from?: string[];
  profile?: string;
  errors: string;
  json?: boolean;
}

type Choices = Pick<ReportInput, 'profile' | 'errors'>;

function exportsAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.jsonl$/i.test(name),
  );
  if (names.length === 0)
    throw new UserError(`${path} has no .jsonl file. \`birte runs export\` writes them.`);
  return names.sort().map((name) => join(path, name));
}

async function reportOfExports(paths: string[], choices: Choices): Promise<Report> {
  const read: StoredRun[][] = [];
  for (const file of paths.flatMap(exportsAt)) read.push(await readExport(file));
  const runs = read.flat();
  return buildReport({ runs, counts: await countDatasets(runs), ...choices });
}

/** The report of a project's database. */
export async function reportOfStore(store: ResultStore, choices: Choices = {}): Promise<Report> {
  const runs = store.runsById(store.summariesWith('done', 'failed', 'diverged').map(({ runId }) => runId));
  const predictionsOf = store.predictionsOf.bind(store);
  return buildReport({ runs, predictionsOf, counts: await countDatasets(runs), ...choices });
}

export async function report(flags: ReportFlags): Promise<void> {
  const { out, from } = flags;
  const choices = {
    profile: flags.profile === undefined ? undefined : pickName('profile', flags.profile, profileNames),
    errors: pickName('extent of errors', flags.errors, ['some', 'all', 'none']),
  };
  const built = await (from
    ? reportOfExports(from, choices)
    : withResults((store) => reportOfStore(store, choices)));
  await writeReport(built, out);

  const page = join(out, 'index.html');
  const editions = built.editions.map((edition) => ({ ...edition, folder: join(out, edition.folder) }));
  if (editions.every(({ runs }) => runs === 0))
    notice(
      'No run has finished, so the tables hold only quoted figures. Each gives the command that fills it.',
    );
  printResult(
    flags,
    { page, editions, files: [...built.files.keys()].map((path) => join(out, path)) },
    () => {
      const rows = editions.map(({ profile, dataset, runs, folder }) => [
        profile,
        dataset ?? "the papers'",
        runs,
        folder,
      ]);
      return `${columns([['Profile', 'Datasets', 'Runs', 'Folder'], ...rows])}\n\nOpen ${page}`;
    },
  );
}
