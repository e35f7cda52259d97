import {
  modelNames,
  type Overrides,
  profileNames,
  type ResolvedSpec,
  type RunSpec,
  sections,
  type Settings,
  specSchema,
} from '@birte/config';
import { pickName, UserError } from '@birte/platform';
import { z } from 'zod';
import { datasetSettings, type EncoderFamily, profiles } from './profiles.ts';
import { pickVariant, variants } from './variants.ts';

/** A run as it is asked for. Names ignore letter case. */
export interface RunRequest {
  model?: string;
  variant?: string;
  profile?: string;
  /** `bilstm`, `random`, `bert`, a Hugging Face name or a folder. The default is the profile's. */
  encoder?: string;
  seed?: number;
  /** Strings are read as a user would type them. */
  overrides?: Overrides;
}

/** Every key that an override can name. */
export const settingKeys: string[] = sections.flatMap((section) =>
  Object.keys(specSchema.shape[section].unwrap().shape).map((key) => `${section}.${key}`),
);

export function valueAt(settings: Settings, key: string): unknown {
  const [section, name] = key.split('.');
  return (settings as Record<string, Overrides>)[section][name];
}

const defaults: Settings = Object.fromEntries(
  sections.map((name) => [name, specSchema.shape[name].parse({})]),
);

/** The keys in which two specs differ. One stored before a setting existed has that setting's default. */
export function differingKeys(one: Settings, other: Settings = defaults): string[] {
  const read = (settings: Settings, key: string): string =>
    JSON.stringify(valueAt(settings, key)) ?? JSON.stringify(valueAt(defaults, key));
  return settingKeys.filter((key) => read(one, key) !== read(other, key));
}

function settingAt(key: string, value: unknown): Settings {
  const [section, name] = key.split('.');
  return { [section]: { [name]: value } };
}

function merge(layers: Settings[]): Settings {
  return Object.fromEntries(
    sections.map((name) => [name, Object.assign({}, ...layers.map((layer) => layer[name]))]),
  );
}

/** Reads `6`, `.5`, `true`, `null`, `s2o+o2s` or `BIO` as the type that the key has. */
function readValue(key: string, typed: unknown): unknown {
  const [section, name] = key.split('.') as [(typeof sections)[number], never];
  const schema: z.ZodDefault<z.ZodType> = specSchema.shape[section].unwrap().shape[name];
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
  return [...number, text, lower.match(/\w+/g) ?? []];
}

function familyOf(encoder: string): EncoderFamily | undefined {
  const families = new Map<string, EncoderFamily>([
    ['bert', 'bert'],
    ['bilstm', 'bilstm'],
    ['lstm', 'bilstm'],
    ['random', 'random'],
  ]);
  return families.get(encoder.toLowerCase());
}

function checkCombination({ model, encoder, network }: RunSpec): void {
  const faults: [boolean, string][] = [
    [
      encoder.kind === 'bilstm' && encoder.name !== null,
      'A BiLSTM has no checkpoint. Choose the encoder with --encoder.',
    ],
    [
      encoder.kind === 'bert' && encoder.pretrained && encoder.name === null,
      'A pretrained BERT needs encoder.name.',
    ],
    [
      encoder.kind === 'bert' && (encoder.glove !== null || encoder.characterFilters > 0),
      'encoder.glove and encoder.characterFilters need --encoder=bilstm.',
    ],
    [
      network.routes.includes('entities') && (network.routes.length > 1 || model !== 'birte'),
      'The route "entities" is for BiRTE, and stands alone.',
    ],
    [new Set(network.routes).size < network.routes.length, 'network.routes names a route twice.'],
    [
      model !== 'birte' &&
        (network.tagging !== 'binary' || network.sharing !== 'all' || network.scorer !== 'biaffine'),
      'network.tagging, network.sharing and network.scorer are settings of BiRTE alone.',
    ],
    [
      model !== 'birte' && (network.spanEnds || network.context),
      'network.spanEnds and network.context are settings of BiRTE alone.',
    ],
    [
      network.context && network.scorer === 'biaffine',
      'The biaffine has no place for network.context. Use network.scorer=lowRank.',
    ],
    [
      encoder.name === null && encoder.keptLayers !== null,
      'encoder.keptLayers is for checkpoints. Use encoder.layers.',
    ],
    [
      network.decoder === 'nested' && network.tagging === 'bio',
      'B/I/O tags cannot mark nested entities. Use network.tagging=binary.',
    ],
    [
      network.pooler && network.width !== null,
      'network.pooler needs the width of the encoder. Use network.width=null.',
    ],
    [
      encoder.name !== null && encoder.wordDropout > 0,
      'encoder.wordDropout is for word vocabularies, and not for checkpoints.',
    ],
  ];
  const fault = faults.find(([holds]) => holds);
  if (fault) throw new UserError(fault[1]);
}

/** Layers the defaults, the profile, the variant and the overrides. `dataset` is a dataset's `name`. */
export function resolveSpec(request: RunRequest, dataset: string): ResolvedSpec {
  const model = pickName('model', request.model ?? 'birte', modelNames, {
    etlspan: 'etl-span',
    etl: 'etl-span',
  });
  const profile = pickName('profile', request.profile ?? 'quick', profileNames);
  const variant = pickVariant(model, request.variant ?? 'full');
  const seed = request.seed ?? 1;
  if (!specSchema.shape.seed.safeParse(seed).success)
    throw new UserError(`A seed is a whole number from 0, not ${seed}.`);

  const recipe = profiles[profile][model];
  const encoder = request.encoder ?? recipe.encoder;
  const family = familyOf(encoder);
  const layers = [
    ...recipe.settings,
    ...recipe.byEncoder[family ?? 'bert'],
    family ? {} : { encoder: { name: encoder } },
    datasetSettings(profile, model, family ?? 'bert', dataset),
    variants[model][variant],
  ];
  const given = Object.entries(request.overrides ?? {}).map(([typedKey, typed]) => {
    const key = pickName('setting', typedKey, settingKeys);
    return [key, readValue(key, typed)] as const;
  });

  const identity = { model, variant, profile, dataset, seed };
  const plain = specSchema.parse({ ...identity, ...merge(layers) });
  // Whoever asks for a number of epochs gets just that many, even if it is the profile's own number.
  const fixesEpochs = plain.train.minSteps !== null && given.some(([key]) => key === 'train.epochs');
  if (fixesEpochs) plain.train.minSteps = null;
  const spec = specSchema.parse({
    ...identity,
    ...merge([plain, ...given.map(([key, value]) => settingAt(key, value))]),
  });
  checkCombination(spec);
  const differing = differingKeys(spec, plain);
  const changed = settingKeys.filter(
    (key) => differing.includes(key) || (fixesEpochs && key === 'train.epochs'),
  );
  return { spec, overrides: Object.fromEntries(changed.map((key) => [key, valueAt(spec, key)])) };
}

/** The `--encoder` value that a spec answers to: `bilstm`, `random`, or the checkpoint's name. */
export function encoderLabel({ encoder }: RunSpec): string {
  if (encoder.kind === 'bilstm') return 'bilstm';
  return encoder.pretrained && encoder.name !== null ? encoder.name : 'random';
}
