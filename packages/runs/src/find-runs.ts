// The finished runs that a user means by an id, or by names such as `BIO` or `casrel,profile=short,train.epochs=3`.
import { isDeepStrictEqual } from 'node:util';
import { readSetting } from '@birte/ablations';
import { valueAt } from '@birte/config';
import { modelNames, settingKeys } from '@birte/core';
import { catalogName } from '@birte/datasets';
import { pickName, UserError } from '@birte/platform';
import type { ResultStore, RunSummary } from '@birte/results';
import { describeOverrides } from './describe.ts';

const NAME_KEYS = ['dataset', 'model', 'variant', 'profile', 'encoder'] as const;
const MOST_LISTED = 10;

type Filter = [key: string, value: string];

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function filterOf(term: string): Filter {
  const [, key, value = term.trim()] = /^\s*(.+?)\s*=\s*(.*?)\s*$/.exec(term) ?? [];
  if (key) return [pickName<string>('setting', key, [...NAME_KEYS, ...settingKeys]), value];
  return [modelNames.some((name) => isSameName(name, value)) ? 'model' : 'variant', value];
}

function fits(store: ResultStore, run: RunSummary, [key, value]: Filter): boolean {
  if (key === 'dataset') return isSameName(run.dataset, catalogName(value) ?? value);
  if (!key.includes('.')) return isSameName(run[key as (typeof NAME_KEYS)[number]], value);
  const [{ spec }] = store.runsById([run.runId]);
  return isDeepStrictEqual(valueAt(spec, key), readSetting(key, value));
}

function describe({ configId, model, variant, dataset, profile, encoder, overrides }: RunSummary): string {
  return `  ${configId}  ${model} ${variant}, ${dataset}, profile ${profile}, ${encoder} ${describeOverrides(overrides)}`.trimEnd();
}

/** `shared` holds for names, unless they say otherwise. */
export function findRuns(store: ResultStore, given: string, shared: Filter[]): RunSummary[] {
  const done = store.summariesWith('done');
  const id = given.trim().toLowerCase();
  const configurations = [...Map.groupBy(done, ({ configId }) => configId).values()];
  const byId = [
    ...done.filter(({ runId }) => runId.startsWith(id)).map((run) => [run]),
    ...configurations.filter(([{ configId }]) => configId.startsWith(id)),
  ];
  if (/^[\da-f]{4,}$/.test(id) && byId.length > 0) {
    if (byId.length > 1) throw new UserError(`More than one id starts with "${given}". Give more of it.`);
    return byId[0];
  }

  const filters = new Map([['variant', 'full'], ...shared, ...given.split(',').map(filterOf)]);
  let fitting = configurations.filter(([run]) => [...filters].every((filter) => fits(store, run, filter)));
  // What was left unsaid is the default, where that settles it.
  const preferences = [
    (run: RunSummary) => run.model === modelNames[0],
    (run: RunSummary) => Object.keys(run.overrides).every((key) => filters.has(key)),
  ];
  for (const prefers of preferences)
    if (fitting.some(([run]) => prefers(run))) fitting = fitting.filter(([run]) => prefers(run));
  if (fitting.length === 1) return fitting[0];
  if (fitting.length === 0)
    throw new UserError(`"${given}" is no file, and no finished run fits it. \`birte runs\` lists them.`);
  const lines = fitting.slice(0, MOST_LISTED).map(([run]) => describe(run));
  throw new UserError(
    `"${given}" fits ${fitting.length} configurations. Add --dataset, --profile or a setting, or give an id:\n${lines.join('\n')}`,
  );
}
