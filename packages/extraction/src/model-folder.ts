// A trained model as a folder that can be moved: model.json, model.safetensors and, for a checkpoint's
// vocabulary, tokenizer.json.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelConfig } from '@birte/core';
import { type FolderKind, messageOf, sha256OfFiles, UserError, writeOutput } from '@birte/platform';
import { manifestOf, parseManifest } from './manifest.ts';

export const WEIGHTS_FILE = 'model.safetensors';
const MANIFEST_FILE = 'model.json';

export const MODEL_FOLDER: FolderKind = {
  name: 'model',
  files: /^((model|tokenizer|history)\.json|model\.safetensors)$/,
  marker: WEIGHTS_FILE,
};

/** `weightsFile` has the weights, which the caller then moves into the folder. */
export async function writeModelConfig(
  folder: string,
  config: ModelConfig,
  weightsFile: string,
): Promise<void> {
  if ('pieces' in config.vocabulary)
    await writeOutput(join(folder, 'tokenizer.json'), JSON.stringify(config.vocabulary.pieces));
  const manifest = { ...manifestOf(config), sha256: await sha256OfFiles([weightsFile]) };
  await writeOutput(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 1)}\n`);
}

function readJson(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

export function readModelConfig(folder: string): ModelConfig {
  const lacking = [MANIFEST_FILE, WEIGHTS_FILE].find((file) => !existsSync(join(folder, file)));
  if (lacking) throw new UserError(`${folder} is not a model folder: it has no ${lacking}.`);
  const file = join(folder, MANIFEST_FILE);
  return parseManifest(file, readJson(file), () => readJson(join(folder, 'tokenizer.json')));
}

/** Gives the weights' SHA-256. Throws if they are not those that were saved, which format 1 cannot tell. */
export async function checkWeights(folder: string): Promise<string> {
  const file = join(folder, WEIGHTS_FILE);
  const actual = await sha256OfFiles([file]);
  const { sha256 = actual } = readJson(join(folder, MANIFEST_FILE)) as { sha256?: string };
  if (sha256 !== actual)
    throw new UserError(
      `${file} is damaged: it does not have the checksum that ${MANIFEST_FILE} gives. Copy the model's folder again.`,
    );
  return actual;
}
