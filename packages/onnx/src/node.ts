// Opens an export in Node. It loads nothing that writes one.
import { existsSync, readFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelConfig } from '@birte/core';
import type { Runtime } from '@birte/graph';
import { messageOf, sha256OfFiles, UserError } from '@birte/platform';
import {
  checkFile,
  configOf,
  damaged,
  type Digest,
  MANIFEST_FILE,
  parseManifest,
  stagesOf,
  WEIGHTS_FILE,
} from './reading/index.ts';
import { openSessions } from './sessions.ts';

/** Whole or not. */
export const isExport = (folder: string): boolean =>
  [MANIFEST_FILE, WEIGHTS_FILE].some((file) => existsSync(join(folder, file)));

export const digestOf = async (file: string): Promise<Digest> => ({
  bytes: (await stat(file)).size,
  sha256: await sha256OfFiles([file]),
});

/** Checks every file against its checksum, and loads the graphs. */
export async function openExport(folder: string): Promise<{ config: ModelConfig; runtime: Runtime }> {
  const reading = <Content>(name: string, read: (file: string) => Promise<Content>): Promise<Content> =>
    read(join(folder, name)).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') throw damaged(folder, `it has no ${name}`);
      throw new UserError(`Cannot read ${join(folder, name)}: ${messageOf(error)}.`);
    });
  const manifest = parseManifest(
    new TextDecoder().decode(await reading(MANIFEST_FILE, (file) => readFile(file))),
    folder,
  );
  await Promise.all(
    Object.keys(manifest.files).map(async (name) =>
      checkFile(manifest, name, await reading(name, digestOf), folder),
    ),
  );
  const config = configOf(folder, (name) => readFileSync(join(folder, name)));
  return { config, runtime: await openSessions(folder, stagesOf(manifest)) };
}
