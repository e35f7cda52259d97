// Every key in Redis starts with a project's name, so that projects can share a server.
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError, writeOutput } from '@birte/platform';
import { withLock } from '@birte/results';

/** The set of the projects that have used this Redis. */
export const PROJECTS_KEY = 'birte:projects';

/** BIRTE_PROJECT, or else the name that this home took when it first queued a run. */
export function knownProject(home: string): string | null {
  const file = join(home, 'project');
  const name = process.env.BIRTE_PROJECT || (existsSync(file) ? readFileSync(file, 'utf8').trim() : null);
  if (name !== null && !/^[\w.-]+$/.test(name))
    throw new UserError(`"${name}" cannot name a project. Set BIRTE_PROJECT to letters, digits, . _ and -.`);
  return name;
}

/** The project's name, which is made and kept if it has none. */
export function ownProject(home: string): Promise<string> {
  const file = join(home, 'project');
  return withLock(`${file}.lock`, async () => {
    const folder = basename(basename(home) === '.birte' ? dirname(home) : home).replace(/[^\w.-]/g, '_');
    const name = knownProject(home) ?? `${folder}-${randomBytes(4).toString('hex')}`;
    if (!existsSync(file)) await writeOutput(file, `${name}\n`);
    return name;
  });
}
