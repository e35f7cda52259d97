// The grid that a command's flags stand for.
import { UserError } from '@birte/platform';
import { type Grid, gridOf, identityKeys } from '@birte/runs';
import type { RunFlags } from '../commands/run-flags.ts';

/** Reads `key=value`. */
export function splitSetting(text: string): [key: string, value: string] {
  const at = text.indexOf('=');
  if (at < 0)
    throw new UserError(`"${text}" has no value. Write it as key=value, such as train.batchSize=6.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

export function gridOfFlags(flags: RunFlags): Grid {
  const seed = (flags.seed ?? flags.seeds) && [...(flags.seed ?? []), ...(flags.seeds ?? [])];
  const named = identityKeys.map((key) => [key, key === 'seed' ? seed : flags[key]] as const);
  return Object.assign(
    {},
    ...named.map(([key, values]) => values && gridOf(key, values)),
    flags.epochs !== undefined && gridOf('train.epochs', [flags.epochs]),
    flags.from !== undefined && gridOf('train.from', [flags.from]),
    ...(flags.set ?? []).map(splitSetting).map(([key, value]) => gridOf(key, [value])),
  ) as Grid;
}

/** Refuses a list where a command takes one value. */
export function requireSingle(grid: Grid, command: string, keys: string[]): void {
  const key = keys.find((name) => (grid[name]?.length ?? 0) > 1);
  if (key) throw new UserError(`${command} takes one ${key}. For several, use \`birte sweep\`.`);
}
