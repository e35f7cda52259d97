import { readFile, stat } from 'node:fs/promises';
import { messageOf, UserError } from '@birte/platform';
import { parse } from 'yaml';
import { type Grid, gridOf, type OwnVariant } from './grid.ts';

const MOST_BYTES = 1e6;

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Settings may be dotted, or nested under their section. */
function dotted(mapping: Record<string, unknown>): [string, unknown][] {
  return Object.entries(mapping).flatMap(([key, value]): [string, unknown][] =>
    isMapping(value)
      ? Object.entries(value).map(([name, inner]) => [`${key}.${name}`, inner])
      : [[key, value]],
  );
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** A name with settings under it is a variant of one's own. */
function readVariants(value: unknown): Grid['variant'] {
  return listOf(value).flatMap((item) => {
    if (!isMapping(item)) return gridOf('variant', [item]).variant!;
    return Object.entries(item).map(([variant, settings]): string | OwnVariant => {
      if (settings === null) return variant;
      if (!isMapping(settings))
        throw new Error(
          `The variant ${variant} needs settings, such as \`${variant}: { network.width: 128 }\`.`,
        );
      return Object.keys(settings).length === 0
        ? variant
        : { variant, variantSettings: Object.fromEntries(dotted(settings)) };
    });
  });
}

function readGrid(mapping: unknown): Grid {
  if (!isMapping(mapping))
    throw new Error('Expected keys with their values, such as `variant: [full, BIO]`.');
  const grids = Object.entries(mapping).flatMap(([key, value]) =>
    /^variants?$/i.test(key.trim()) && listOf(value).length > 0
      ? { variant: readVariants(value) }
      : dotted({ [key]: value }).map(([name, values]) => gridOf(name, listOf(values))),
  );
  return Object.assign({}, ...grids) as Grid;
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
