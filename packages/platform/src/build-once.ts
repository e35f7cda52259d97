import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/**
 * Makes a cached folder unless it exists. `fill` works in a draft that is renamed when whole, and
 * under a lock, so an interrupted build leaves nothing that looks finished and a doubled one waits.
 */
export async function buildOnce(folder: string, fill: (draft: string) => Promise<void>): Promise<string> {
  if (existsSync(folder)) return folder;
  const parent = dirname(folder);
  await mkdir(parent, { recursive: true });
  const { default: lockfile } = await import('proper-lockfile');
  const release = await lockfile.lock(folder, {
    realpath: false,
    stale: 15_000,
    retries: { retries: 7200, factor: 1, minTimeout: 500 },
    // Drafts are private and the rename is atomic, so a lost lock costs only repeated work.
    onCompromised: () => undefined,
  });
  try {
    if (existsSync(folder)) return folder;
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
    return folder;
  } finally {
    await release().catch(() => undefined);
  }
}
