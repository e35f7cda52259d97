import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sha256OfFiles, UserError } from '@birte/platform';
import { hubFile, hubRevision } from './hub.ts';

const revisions = new Map<string, Promise<string>>();

/** Pins a checkpoint: the hub's commit, or a checksum of a folder's files. */
export function checkpointRevision(name: string): Promise<string> {
  return revisions.getOrInsertComputed(name, () =>
    existsSync(name) ? folderRevision(name) : hubRevision(name, 'config.json'),
  );
}

async function folderRevision(folder: string): Promise<string> {
  if (!existsSync(join(folder, 'config.json'))) {
    throw new UserError(`${folder} has no config.json. Name the folder that save_pretrained() wrote.`);
  }
  const files = readdirSync(folder).filter((file) =>
    /^(config|tokenizer.*|added_tokens)\.json$|^vocab\.txt$|\.safetensors$/.test(file),
  );
  return sha256OfFiles(files.sort().map((file) => join(folder, file)));
}

/** The path of one of a checkpoint's files, or null if it has none of that name. */
export async function checkpointFile(name: string, revision: string, file: string): Promise<string | null> {
  if (!existsSync(name)) return hubFile(name, revision, file);
  return existsSync(join(name, file)) ? join(name, file) : null;
}
