import { existsSync, readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { describeBytes, homeFolder, notice, UserError } from '@birte/platform';
import { requireWritable, type ResultStore, runFiles, runsFolder, type StoredRun } from '@birte/results';
import {
  bytesIn,
  countOfRuns,
  findRunId,
  freeReserve,
  removeWeights,
  weightFiles,
  withResults,
} from '@birte/runs';
import { printResult } from '../output.ts';

interface PruneFlags {
  all?: boolean;
  keepBest?: boolean;
  unfinished?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

/** Of these runs, all but the best on dev of each configuration. */
function allButBest(runs: StoredRun[]): string[] {
  const devF1 = ({ result }: StoredRun): number =>
    result?.epochs.find(({ epoch }) => epoch === result.bestEpoch)?.dev.f1 ?? 0;
  const rising = runs.toSorted((a, b) => devF1(a) - devF1(b));
  const best = new Map(rising.map(({ configId, runId }) => [configId, runId]));
  return runs.filter(({ configId, runId }) => best.get(configId) !== runId).map(({ runId }) => runId);
}

/** Goes by the folders, since a worker's host has runs that its own database knows nothing of. */
function chooseRuns(store: ResultStore, given: string[], flags: PruneFlags): string[] {
  const folder = runsFolder(store.home);
  const here = (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory() && weightFiles(store.home, entry.name).length > 0)
    .map(({ name }) => name);
  const finished = here.filter((runId) => existsSync(runFiles(store.home, runId).result));
  if (given.length === 0 && !flags.all && !flags.keepBest && !flags.unfinished) {
    const held = describeBytes(bytesIn(here.flatMap((runId) => weightFiles(store.home, runId))));
    throw new UserError(
      `This host has ${held} of weights, from ${countOfRuns(here.length)}. Name those to delete, or give --keep-best, --all or --unfinished.`,
    );
  }
  const stopped = flags.unfinished
    ? store.summariesWith('failed', 'diverged', 'cancelled').map(({ runId }) => runId)
    : [];
  const chosen = new Set([
    ...given.map((run) => findRunId(store, run)),
    ...(flags.keepBest ? allButBest(store.runsById(finished)) : flags.all ? finished : []),
    ...stopped.filter((runId) => !finished.includes(runId)),
  ]);
  return here.filter((runId) => chosen.has(runId));
}

export function prune(given: string[], flags: PruneFlags): Promise<void> {
  requireWritable(homeFolder());
  freeReserve(homeFolder());
  return withResults((store) => {
    const pruned: string[] = [];
    let bytes = 0;
    for (const runId of chooseRuns(store, given, flags)) {
      const size = bytesIn(weightFiles(store.home, runId));
      if (flags.dryRun || removeWeights(store.home, runId)) {
        pruned.push(runId);
        bytes += size;
      } else notice(`${runId} is training, and is left alone.`);
    }
    // A run may have left a checkpoint here and finished elsewhere.
    if (!flags.dryRun)
      store.forgetWeights(pruned.filter((runId) => existsSync(runFiles(store.home, runId).result)));
    const elsewhere = store
      .summariesWith('done')
      .filter(({ modelDir, host }) => modelDir && host !== hostname());
    const hosts = [...new Set(elsewhere.map(({ host }) => host))];
    if (hosts.length > 0) notice(`Other weights are on ${hosts.join(', ')}. Run \`birte prune\` there.`);
    printResult(
      flags,
      { pruned, bytes },
      () =>
        `${flags.dryRun ? 'This would free' : 'Freed'} ${describeBytes(bytes)} from ${countOfRuns(pruned.length)}. The results stay.`,
    );
  });
}
