// A grid gives some values for each of some keys, and stands for every combination of them.
import { existsSync } from 'node:fs';
import { pickVariants, resolveSpec, type RunRequest } from '@birte/ablations';
import { settingKeys } from '@birte/core';
import { pickName, UserError } from '@birte/platform';

const MOST_RUNS = 100_000;
export const identityKeys = ['dataset', 'model', 'variant', 'profile', 'encoder', 'seed'] as const;

export type OwnVariant = Required<Pick<RunRequest, 'variant' | 'variantSettings'>>;

export type Grid = Partial<Record<Exclude<(typeof identityKeys)[number], 'variant'>, string[]>> & {
  variant?: (string | OwnVariant)[];
} & Record<string, unknown[] | undefined>;

/** Runs that differ only in their seed. A null dataset is the default one. */
export interface Configuration {
  dataset: string | null;
  request: RunRequest;
  seeds: number[];
}

/** The values of a list such as `a,b`. A file's name may have a comma in it. */
export function splitList(text: string): string[] {
  return existsSync(text)
    ? [text]
    : text
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean);
}

/** A grid of one key, under its proper name. */
export function gridOf(typedKey: string, values: unknown[]): Grid {
  const aliases = {
    ...Object.fromEntries(identityKeys.map((key) => [`${key}s`, key])),
    epochs: 'train.epochs',
    from: 'train.from',
  };
  const key = pickName<string>('setting', typedKey, [...identityKeys, ...settingKeys], aliases);
  const all = key.includes('.') ? values : values.flatMap((value) => splitList(String(value ?? '')));
  if (all.length === 0) throw new UserError(`${key} has no value.`);
  return { [key]: all };
}

export function checkRunCount(count: number): void {
  if (count > MOST_RUNS)
    throw new UserError(`That is ${count} runs or more, and one command takes up to ${MOST_RUNS}.`);
}

function readSeeds(given: string[]): number[] {
  let count = 0;
  const seeds = given.flatMap((text) => {
    const [, first, last = first] = /^(\d{1,15})(?:\s*-\s*(\d{1,15}))?$/.exec(text) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0))
      throw new UserError(`"${text}" is not a seed. Give whole numbers from 0, such as 1,2,3 or 1-5.`);
    checkRunCount((count += length));
    return Array.from({ length }, (_, index) => Number(first) + index);
  });
  return [...new Set(seeds)];
}

/** The models, variants and datasets of a grid that names no table. */
function crossModels(grid: Grid, profile: string | undefined): Omit<Configuration, 'seeds'>[] {
  return (grid.dataset ?? [null]).flatMap((dataset) =>
    (grid.model ?? [undefined]).flatMap((given) => {
      const { model } = resolveSpec({ model: given }, '').spec;
      const named = pickVariants(model, grid.variant?.filter((variant) => typeof variant === 'string') ?? []);
      const own = grid.variant?.filter((variant) => typeof variant !== 'string') ?? [];
      // What is not asked for stays open, as `train.from` may decide it.
      const variants = grid.variant ? [...named.map((variant) => ({ variant })), ...own] : [{}];
      return variants.map((variant) => ({
        dataset,
        request: { model: given && model, ...variant, profile },
      }));
    }),
  );
}

/** `rowsOf` gives the models to cross with the grid's encoders and settings. */
export function expandGrid(grid: Grid, rowsOf = crossModels): Configuration[] {
  const seeds = readSeeds(grid.seed ?? ['1-5']);
  let combinations: Record<string, unknown>[] = [{}];
  for (const [key, values = []] of Object.entries(grid).filter(
    ([key]) => key.includes('.') || key === 'encoder',
  )) {
    checkRunCount(combinations.length * values.length * seeds.length);
    combinations = combinations.flatMap((chosen) => values.map((value) => ({ ...chosen, [key]: value })));
  }
  const rows = (grid.profile ?? [undefined]).flatMap((profile) => rowsOf(grid, profile));
  checkRunCount(rows.length * combinations.length * seeds.length);
  return combinations.flatMap(({ encoder, ...overrides }) =>
    rows.map(({ dataset, request }) => ({
      dataset,
      request: { encoder: encoder as string | undefined, ...request, overrides },
      seeds,
    })),
  );
}
