import { hostname } from 'node:os';
import { describeBytes, homeFolder, notice } from '@birte/platform';
import { requireWritable } from '@birte/results';
import { countOfRuns, deleteRuns, findRunId, freeReserve, withResults, withScores } from '@birte/runs';
import { printResult } from '../output.ts';
import { runTable } from './summaries.ts';

export function deleteNamedRuns(given: string[], flags: { dryRun?: boolean; json?: boolean }): Promise<void> {
  requireWritable(homeFolder());
  freeReserve(homeFolder());
  return withResults((store) => {
    const deleted = [...new Set(given.map((run) => findRunId(store, run)))];
    const runs = store.summaries(deleted);
    const bytes = deleteRuns(store, deleted, flags);
    for (const { runId, host } of runs)
      if (host && host !== hostname())
        notice(`Run ${runId} has its folder on ${host}. Run \`birte runs delete ${runId}\` there too.`);
    const amount = `${countOfRuns(deleted.length)} and ${describeBytes(bytes)}`;
    printResult(flags, { deleted, bytes }, () =>
      [
        runs.length > 0 && runTable(runs.map(withScores)),
        `${flags.dryRun ? 'This would delete' : 'Deleted'} ${amount}.`,
      ]
        .filter(Boolean)
        .join('\n'),
    );
  });
}
