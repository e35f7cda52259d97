// A trained model as a folder that can be moved: model.json, model.safetensors and, for a checkpoint's
// vocabulary, tokenizer.json.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ModelConfig, specSchema } from '@birte/core';
import { messageOf, UserError } from '@birte/platform';
import writeFileAtomic from 'write-file-atomic';

const FORMAT = 1;
export const WEIGHTS_FILE = 'model.safetensors';

interface Manifest extends Omit<ModelConfig, 'vocabulary' | 'encoderShape'> {
  format: number;
  words?: string[];
  /** The encoder's shape is under its family's name. */
  [family: string]: unknown;
}

export function writeModelConfig(
  folder: string,
  { spec, relations, encoderShape, thresholds, vocabulary }: ModelConfig,
): void {
  mkdirSync(folder, { recursive: true });
  if ('pieces' in vocabulary)
    writeFileAtomic.sync(join(folder, 'tokenizer.json'), JSON.stringify(vocabulary.pieces));
  const manifest: Manifest = {
    format: FORMAT,
    spec,
    relations,
    [spec.encoder.kind]: encoderShape ?? undefined,
    thresholds,
    words: 'words' in vocabulary ? vocabulary.words : undefined,
  };
  writeFileAtomic.sync(join(folder, 'model.json'), `${JSON.stringify(manifest, null, 1)}\n`);
}

function readJson<Content>(file: string): Content {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

export function readModelConfig(folder: string): ModelConfig {
  const lacking = ['model.json', WEIGHTS_FILE].find((file) => !existsSync(join(folder, file)));
  if (lacking) throw new UserError(`${folder} is not a model folder: it has no ${lacking}.`);
  const file = join(folder, 'model.json');
  const { format, spec, relations, thresholds, words, ...shapes } =
    readJson<Partial<Manifest> | null>(file) ?? {};
  if (format !== undefined && format > FORMAT)
    throw new UserError(`${file} has format ${format}, and this birte reads up to ${FORMAT}. Upgrade birte.`);
  // Settings that came after the model was saved take their defaults, which leave it as it was.
  const parsed = specSchema.safeParse(spec);
  if (format === undefined || !parsed.success || !Array.isArray(relations)) {
    const [issue] = parsed.error?.issues ?? [];
    throw new UserError(
      `${file} does not describe a birte model${issue ? `: spec.${issue.path.join('.')}: ${issue.message}` : ''}.`,
    );
  }
  return {
    spec: parsed.data,
    relations,
    encoderShape: shapes[parsed.data.encoder.kind] ?? null,
    thresholds,
    vocabulary: words ? { words } : { pieces: readJson(join(folder, 'tokenizer.json')) },
  };
}
