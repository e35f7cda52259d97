import { mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { makeOnce } from './make-once.ts';

/**
 * Makes a cached folder unless it exists. `fill` works in a draft that is renamed when whole, so an
 * interrupted build leaves nothing that looks finished, and a lost lock costs only repeated work.
 */
export async function buildOnce(folder: string, fill: (draft: string) => Promise<void>): Promise<string> {
  await makeOnce(folder, async () => {
    const parent = dirname(folder);
    const prefix = `${basename(folder)}.draft-`;
    const abandoned = (await readdir(parent)).filter((name) => name.startsWith(prefix));
    for (const name of abandoned)
      await rm(join(parent, name), { recursive: true, force: true, maxRetries: 5 });
    const draft = await mkdtemp(join(parent, prefix));
    try {
      await fill(draft);
      await rename(draft, folder);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  });
  return folder;
}
