import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackageRoot(folder: string): string {
  return existsSync(join(folder, 'bin', 'birte.js')) ? folder : findPackageRoot(dirname(folder));
}

/** The checkout or the installed package, whether this code runs from its source or from dist/. */
export const packageRoot: string = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

/** The built form of `NAME.entry.ts`, to start as a process or a thread. */
export function entryPath(name: string): string {
  return join(packageRoot, 'dist', `${name}.js`);
}

/** Where a project keeps its database, runs and models. */
export function homeFolder(): string {
  return resolve(process.env.BIRTE_HOME || '.birte');
}

/** Where downloads and native builds are kept for all projects. Safe to delete. */
export function cacheFolder(): string {
  const { BIRTE_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(BIRTE_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'birte'));
}
