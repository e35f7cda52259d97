import { existsSync, statSync } from 'node:fs';
import { matchRules } from '@birte/datasets';
import { notice, pickName } from '@birte/platform';
import {
  compareSystems,
  describeSettings,
  findRuns,
  type System,
  type SystemComparison,
  systemOfRuns,
  withResults,
} from '@birte/runs';
import { columns, percent, printResult, signedPercent } from '../output.ts';

interface CompareFlags {
  dataset?: string;
  profile?: string;
  gold?: string;
  match?: string;
  json?: boolean;
}

export const describeInterval = ({ interval }: Pick<SystemComparison, 'interval'>): string =>
  interval?.map(signedPercent).join(' to ') ?? '';

function describeSystem(system: System): string {
  if ('file' in system) return system.file;
  const [run] = system.runs;
  const runs = system.runs.length === 1 ? `run ${run.runId}` : `${system.runs.length} seeds`;
  return `${run.spec.model} ${run.spec.variant} on ${run.dataset.label}, ${describeSettings(run)}, ${runs}`;
}

export async function compare(given: [string, string], flags: CompareFlags): Promise<void> {
  const shared = (['dataset', 'profile'] as const).flatMap((key): [string, string][] =>
    flags[key] ? [[key, flags[key]]] : [],
  );
  const systemOf = async (name: string): Promise<System> =>
    existsSync(name) && !statSync(name).isDirectory()
      ? { file: name }
      : withResults((store) =>
          systemOfRuns(
            store,
            findRuns(store, name, shared).map(({ runId }) => runId),
          ),
        );
  const systems: [System, System] = [await systemOf(given[0]), await systemOf(given[1])];
  const match = flags.match === undefined ? undefined : pickName('match rule', flags.match, matchRules);
  const result = await compareSystems(systems, { gold: flags.gold, match, onNote: notice });
  const { a, b, difference, p, over } = result;
  printResult(flags, result, () =>
    columns([
      ['A', `F1 ${percent(a.f1)}  ${describeSystem(systems[0])}`],
      ['B', `F1 ${percent(b.f1)}  ${describeSystem(systems[1])}`],
      ['A - B', `${signedPercent(difference)} on test, by ${result.match} match`],
      ...(p === null
        ? [['95%', 'no interval: the sides do not differ, or have neither predictions nor two seeds each']]
        : [
            ['95%', `${describeInterval(result)}, over ${over.join(' and ')}`],
            ['p', p < 0.001 ? '<0.001' : p.toFixed(3)],
          ]),
    ]),
  );
}
