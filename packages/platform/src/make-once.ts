import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/**
 * Calls `make` unless `path` exists, under a lock, so that a second process waits for the first. The
 * lock works on a network share, and is taken from a holder that has been stopped for 15 seconds.
 */
export async function makeOnce(path: string, make: () => Promise<void>): Promise<void> {
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true });
  const { default: lockfile } = await import('proper-lockfile');
  const options = { realpath: false, stale: 15_000, onCompromised: () => undefined };
  const tryLock = (): Promise<(() => Promise<void>) | null> =>
    lockfile.lock(path, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
      return null;
    });
  let release;
  while (!(release = await tryLock())) await setTimeout(250);
  try {
    if (!existsSync(path)) await make();
  } finally {
    await release().catch(() => undefined);
  }
}
