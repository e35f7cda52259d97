import {
  type Overrides,
  profileNames,
  type ResolvedSpec,
  sections,
  settingAt,
  type Settings,
  valueAt,
} from '@birte/config';
import {
  checkSpec,
  differingKeys,
  type EncoderChoice,
  modelNames,
  models,
  schemaAt,
  settingKeys,
  specSchema,
} from '@birte/core';
import { pickName, UserError } from '@birte/platform';
import { z } from 'zod';
import { checkOwnName, pickVariant, variantsOf } from './variants.ts';

/** A run as it is asked for. Names ignore letter case. */
export interface RunRequest {
  model?: string;
  variant?: string;
  /** Makes `variant` the name of a variant of one's own, which is the full model with these settings. */
  variantSettings?: Overrides;
  profile?: string;
  /** `bilstm`, `random`, `bert`, a Hugging Face name or a folder. The default is the profile's. */
  encoder?: string;
  seed?: number;
  /** Strings are read as a user would type them. */
  overrides?: Overrides;
}

function merge(layers: Settings[]): Settings {
  return Object.fromEntries(
    sections.map((name) => [name, Object.assign({}, ...layers.map((layer) => layer[name]))]),
  );
}

/** Reads `6`, `.5`, `true`, `null`, `s2o+o2s` or `BIO` as the type that the key has. */
export function readSetting(key: string, typed: unknown): unknown {
  const schema = schemaAt(key);
  const inner = schema.unwrap();
  if (inner instanceof z.ZodEnum) return pickName(key, String(typed), inner.options.map(String));
  const results = (typeof typed === 'string' ? readingsOf(typed.trim()) : [typed]).map((reading) =>
    schema.safeParse(reading),
  );
  const fitting = results.find(({ success }) => success);
  if (!fitting)
    throw new UserError(`${key} cannot be ${JSON.stringify(typed)}. ${results[0].error?.issues[0].message}.`);
  return fitting.data;
}

function readingsOf(text: string): unknown[] {
  const lower = text.toLowerCase();
  if (['true', 'false', 'null'].includes(lower)) return [JSON.parse(lower)];
  const number = text === '' || Number.isNaN(Number(text)) ? [] : [Number(text)];
  return [...number, text, lower, lower.match(/\w+/g) ?? []];
}

function readSettings(typed: Overrides = {}): [key: string, value: unknown][] {
  return Object.entries(typed).map(([typedKey, value]) => {
    const key = pickName('setting', typedKey, settingKeys);
    return [key, readSetting(key, value)];
  });
}

/** Tables tell rows apart by these, and compare a variant only with the full model on the same encoder. */
const ENCODER_KEYS = ['encoder.kind', 'encoder.name', 'encoder.pretrained'];

function choiceOf(encoder: string): EncoderChoice | undefined {
  const choices = new Map<string, EncoderChoice>([
    ['bert', 'bert'],
    ['bilstm', 'bilstm'],
    ['lstm', 'bilstm'],
    ['random', 'random'],
  ]);
  return choices.get(encoder.toLowerCase());
}

const modelAliases = Object.fromEntries(
  modelNames.flatMap((name) => (models[name].aliases ?? []).map((alias) => [alias, name])),
);

/** Layers the defaults, the profile, the variant and the overrides. `dataset` is a dataset's `name`. */
export function resolveSpec(request: RunRequest, dataset: string): ResolvedSpec {
  const model = pickName('model', request.model ?? modelNames[0], modelNames, modelAliases);
  const profile = pickName('profile', request.profile ?? 'quick', profileNames);
  const variant = (request.variantSettings ? checkOwnName : pickVariant)(model, request.variant ?? 'full');
  const own = readSettings(request.variantSettings);
  for (const [key] of own.filter(([key]) => ENCODER_KEYS.includes(key)))
    throw new UserError(
      `The variant ${variant} cannot set ${key}. List encoders under the grid's key "encoder".`,
    );
  const seed = request.seed ?? 1;
  if (!specSchema.shape.seed.safeParse(seed).success)
    throw new UserError(`A seed is a whole number from 0, not ${seed}.`);

  const recipe = models[model].recipes[profile];
  const encoder = request.encoder ?? recipe.encoder;
  const choice = choiceOf(encoder);
  const layers = [
    ...recipe.settings,
    ...recipe.byEncoder[choice ?? 'bert'],
    choice ? {} : { encoder: { name: encoder } },
    models[model].forDataset({ profile, encoder: choice ?? 'bert', dataset }),
    request.variantSettings ? {} : variantsOf(model)[variant],
  ];
  const given = readSettings(request.overrides);

  const identity = { model, variant, profile, dataset, seed };
  const base = specSchema.parse({ ...identity, ...merge(layers) });
  const ofVariant = own.map(([key, value]) => settingAt(key, value));
  if (own.some(([key]) => key === 'train.epochs')) ofVariant.unshift({ train: { minSteps: null } });
  const plain = specSchema.parse({ ...identity, ...merge([base, ...ofVariant]) });
  // Whoever asks for a number of epochs gets just that many, even if it is the profile's own number.
  const fixesEpochs = plain.train.minSteps !== null && given.some(([key]) => key === 'train.epochs');
  if (fixesEpochs) plain.train.minSteps = null;
  const spec = specSchema.parse({
    ...identity,
    ...merge([plain, ...given.map(([key, value]) => settingAt(key, value))]),
  });
  const differing = differingKeys(spec, plain);
  checkSpec(spec, [...differingKeys(plain, base), ...differing]);
  const changed = settingKeys.filter(
    (key) => differing.includes(key) || (fixesEpochs && key === 'train.epochs'),
  );
  const overrides = Object.fromEntries(changed.map((key) => [key, valueAt(spec, key)]));
  return { spec, overrides, ...(request.variantSettings && { variantSettings: Object.fromEntries(own) }) };
}
