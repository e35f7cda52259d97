// A model's model.json, apart from any file system.
import { type ModelConfig, type Reading, specSchema } from '@birte/core';
import { UserError } from '@birte/platform';

/** Format 2 added entity types, `reading`, `examples` and the checksum. */
const FORMAT = 2;

export interface Manifest extends Omit<ModelConfig, 'vocabulary' | 'encoderShape'> {
  format: number;
  /** Without these, the vocabulary is in tokenizer.json. */
  words?: string[];
  /** The encoder's shape is under its family's name. */
  [family: string]: unknown;
}

export function manifestOf(config: ModelConfig): Manifest {
  const { spec, vocabulary } = config;
  const kept = ['relations', 'entityTypes', 'signatures', 'reading', 'examples', 'thresholds'] as const;
  return {
    format: FORMAT,
    spec,
    ...(Object.fromEntries(kept.map((key) => [key, config[key]])) as Pick<
      ModelConfig,
      (typeof kept)[number]
    >),
    [spec.encoder.kind]: config.encoderShape ?? undefined,
    words: 'words' in vocabulary ? vocabulary.words : undefined,
  };
}

/** Format 1 does not say how its data read. One sentence at a time is right for nearly all, and WebNLG's is known. */
function readingOfFormat1(dataset: string): Reading {
  return {
    sentences: /^webnlg/i.test(dataset) ? 3 : 1,
    language: 'en',
    selfRelations: /^(webnlg|nyt)/i.test(dataset),
  };
}

/** `file` names it in messages. `pieces` gives the content of tokenizer.json. */
export function parseManifest(file: string, content: unknown, pieces: () => unknown): ModelConfig {
  const {
    format,
    spec,
    relations,
    entityTypes = [],
    signatures = [],
    reading,
    examples = [],
    thresholds,
    words,
    ...shapes
  } = (content ?? {}) as Partial<Manifest>;
  if (format !== undefined && format > FORMAT)
    throw new UserError(`${file} has format ${format}, and this birte reads up to ${FORMAT}. Upgrade birte.`);
  // Settings that came after the model was saved take their defaults, which leave it as it was.
  const { data, error } = specSchema.safeParse(spec);
  if (format === undefined || !data || !Array.isArray(relations)) {
    const [issue] = error?.issues ?? [];
    throw new UserError(
      `${file} does not describe a birte model${issue ? `: spec.${issue.path.join('.')}: ${issue.message}` : ''}.`,
    );
  }
  return {
    spec: data,
    relations,
    entityTypes,
    signatures,
    reading: reading ?? readingOfFormat1(data.dataset),
    examples,
    thresholds,
    encoderShape: shapes[data.encoder.kind] ?? null,
    vocabulary: (words ? { words } : { pieces: pieces() }) as ModelConfig['vocabulary'],
  };
}
