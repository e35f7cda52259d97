// Installs the npm packages unless they already match the lockfile. Runs before any is there,
// so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const root = join(import.meta.dirname, '..', '..');
// Written last, so an interrupted install is done again.
const stampFile = join(root, 'node_modules', '.birte-installed');
const stamp = hash('sha1', readFileSync(join(root, 'package-lock.json')));
const isInstalled = (): boolean => existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp;

/** The lock is an abstract socket, which the kernel frees however its holder ends. */
function tryLock(): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().unref();
    server.once('error', (error: NodeJS.ErrnoException) => resolve(error.code !== 'EADDRINUSE'));
    server.listen(`\0birte-install-${hash('sha1', root)}`, () => resolve(true));
  });
}

if (!isInstalled()) {
  while (!(await tryLock())) await setTimeout(500);
  if (!isInstalled()) {
    console.error('Installing npm packages (once).');
    const { status } = spawnSync(
      'npm',
      ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
      {
        cwd: root,
        stdio: ['ignore', 2, 2],
      },
    );
    if (status !== 0) process.exit(status ?? 1);
    writeFileSync(stampFile, stamp);
  }
}
