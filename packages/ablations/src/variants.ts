import type { Settings } from '@birte/config';
import type { BirteSpec } from '@birte/core';
import { pickName, UserError } from '@birte/platform';

/** Table 4. An ablation changes one thing, so k in Eq. 9 stays 5 in the structural ones. */
const birteVariants: Record<string, Settings<BirteSpec>> = {
  full: {},
  s2o: { network: { routes: ['s2o'] } },
  o2s: { network: { routes: ['o2s'] } },
  FinePipeline: { network: { sharing: 'none' } },
  CoarsePipeline: { network: { sharing: 'byStage' } },
  OneLr: { train: { rateRule: 'one' } },
  uif: { train: { rateRule: 'uniform' } },
  tru: { train: { rateRule: 'truncated' } },
  BIO: { network: { tagging: 'bio', decoder: 'nearest' } },
  '2step': { network: { routes: ['entities'] } },
  Linear: { network: { scorer: 'linear' } },
};

/**
 * Table 7. These models have k = 2 and train at one rate, half the base rate. So under Eq. 9 the
 * encoder keeps its rate and the taggers get twice as much.
 */
const cascadeVariants = {
  full: {},
  BiDir: { network: { routes: ['s2o', 'o2s'] } },
  SaLr: { train: { rateRule: 'identity' } },
} satisfies Record<string, Settings>;

const variants: Record<string, Record<string, Settings>> = {
  birte: birteVariants,
  casrel: cascadeVariants,
  'etl-span': cascadeVariants,
};

/** A model that is not listed has no ablation. */
export const variantsOf = (model: string): Record<string, Settings> => variants[model] ?? { full: {} };

const aliases = { 's2o-only': 's2o', 'o2s-only': 'o2s', Li: 'Linear' };

/** A model's variants in the paper's order, `full` first. */
export function variantNames(model: string): string[] {
  return Object.keys(variantsOf(model));
}

export function pickVariant(model: string, given: string): string {
  return pickName(`variant of ${model}`, given, variantNames(model), aliases);
}

/** Of a variant that a user defines. It stands in tables and on command lines, beside the built-in ones. */
export function checkOwnName(model: string, name: string): string {
  if (!/^[a-z][\w-]{0,39}$/i.test(name))
    throw new UserError(
      `"${name}" cannot name a variant. Use up to 40 letters, digits, - and _, from a letter on.`,
    );
  const taken = [...variantNames(model), ...Object.keys(aliases), 'all', 'pipelines'];
  if (taken.some((other) => other.toLowerCase() === name.toLowerCase()))
    throw new UserError(`${name} already names a variant of ${model}. Give yours another name.`);
  return name;
}

/** Reads a list of variants, in which `all` and `pipelines` stand for several. */
export function pickVariants(model: string, given: string[]): string[] {
  const groups = new Map([
    ['all', variantNames(model)],
    ['pipelines', ['FinePipeline', 'CoarsePipeline']],
  ]);
  const names = given.flatMap((name) => groups.get(name.trim().toLowerCase()) ?? name);
  return [...new Set(names.map((name) => pickVariant(model, name)))];
}
