import { readFile, stat } from 'node:fs/promises';
import { messageOf, UserError } from '@birte/platform';
import { parse } from 'yaml';
import { type Grid, gridOf } from './grid.ts';

const MOST_BYTES = 1e6;

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Settings may be dotted, or nested under their section. */
function readGrid(mapping: unknown): Grid {
  if (!isMapping(mapping))
    throw new Error('Expected keys with their values, such as `variant: [full, BIO]`.');
  const entries = Object.entries(mapping).flatMap(([key, value]): [string, unknown][] =>
    isMapping(value)
      ? Object.entries(value).map(([name, inner]) => [`${key}.${name}`, inner])
      : [[key, value]],
  );
  return Object.assign(
    {},
    ...entries.map(([key, value]) => gridOf(key, Array.isArray(value) ? value : [value])),
  ) as Grid;
}

/** A YAML or JSON file with one grid, or a list of grids. */
export async function readGridFile(file: string): Promise<Grid[]> {
  try {
    if ((await stat(file)).size > MOST_BYTES) throw new Error('A grid file may have up to 1 MB.');
    const content: unknown = parse(new TextDecoder().decode(await readFile(file)));
    return (Array.isArray(content) ? content : [content]).map(readGrid);
  } catch (error) {
    throw new UserError(`Cannot read the grid ${file}: ${messageOf(error)}`);
  }
}
