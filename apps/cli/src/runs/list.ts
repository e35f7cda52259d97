import { catalogName } from '@birte/datasets';
import { isReplaceable, notice, pickName, writeOutput } from '@birte/platform';
import { formatExport, readExport, type ResultStore, runStatuses, type RunSummary } from '@birte/results';
import { countOfRuns, splitList, withDevScores, withResults } from '@birte/runs';
import { printResult } from '../output.ts';
import { runTable } from './summaries.ts';

const filterKeys = ['dataset', 'model', 'variant', 'profile', 'status'] as const;
type Filters = Partial<Record<(typeof filterKeys)[number], string[]>>;

/** A name that no stored run has is an error, which lists those that there are. */
function chooseRuns(store: ResultStore, filters: Filters): RunSummary[] {
  const all = store.summaries();
  if (all.length === 0) return [];
  return filterKeys.reduce((runs, key) => {
    if (!filters[key]) return runs;
    const names = key === 'status' ? runStatuses : [...new Set(all.map((run) => run[key]))];
    const wanted = filters[key]
      .flatMap(splitList)
      .map((given) =>
        pickName(
          key === 'status' ? key : `${key} among the stored runs:`,
          (key === 'dataset' && catalogName(given)) || given,
          names,
        ),
      );
    return runs.filter((run) => wanted.includes(run[key]));
  }, all);
}

export async function listRuns(flags: Filters & { sort?: string; json?: boolean }): Promise<void> {
  const order = pickName('order', flags.sort ?? 'age', ['age', 'dev']);
  const runs = await withResults((store) => withDevScores(store, chooseRuns(store, flags)));
  if (order === 'dev') runs.sort((a, b) => (b.devF1 ?? -1) - (a.devF1 ?? -1));
  printResult(flags, runs, () => (runs.length > 0 ? runTable(runs) : 'No runs.'));
}

export async function exportRuns({ out, ...filters }: Filters & { out?: string }): Promise<void> {
  const runs = await withResults((store) =>
    store.runsById(chooseRuns(store, { ...filters, status: ['done'] }).map(({ runId }) => runId)),
  );
  if (out === undefined) return void process.stdout.write(formatExport(runs));
  // The file may hold runs from another machine, which this database never had.
  const earlier = isReplaceable(out) ? await readExport(out) : [];
  const merged = [...new Map([...earlier, ...runs].map((run) => [run.runId, run])).values()];
  await writeOutput(out, formatExport(merged));
  notice(`Exported ${countOfRuns(runs.length)}. ${out} now has ${merged.length}.`);
}

/** Every file is read before any run is added, so a bad file changes nothing. */
export async function importRuns(files: string[], flags: { json?: boolean }): Promise<void> {
  const read = [];
  for (const file of files) read.push(await readExport(file));
  const runs = [...new Map(read.flat().map((run) => [run.runId, run])).values()];
  const imported = await withResults((store) => store.importRuns(runs));
  const known = runs.length - imported;
  printResult(
    flags,
    { imported, known },
    () => `Imported ${countOfRuns(imported)}, and had ${known} already.`,
  );
}
