import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, extname, join, resolve } from 'node:path';

function findPackageRoot(folder: string): string {
  return existsSync(join(folder, 'bin', 'birte.js')) ? folder : findPackageRoot(dirname(folder));
}

/** The checkout or the installed package, whether this code runs from its source or from dist/. */
export const packageRoot: string = findPackageRoot(import.meta.dirname);

/** Where a project keeps its database, runs and models. */
export function homeFolder(): string {
  return resolve(process.env.BIRTE_HOME || '.birte');
}

/** Where downloads and native builds are kept for all projects. Safe to delete. */
export function cacheFolder(): string {
  const { BIRTE_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(BIRTE_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'birte'));
}

/** The `birte` command, to start with Node. */
export const commandPath: string = join(packageRoot, 'bin', 'birte.js');

/**
 * The module `NAME.entry.ts` that lies beside the caller, to start as a process or a thread. In an
 * installed package, all modules are bundled into one folder.
 */
export function entryPath(caller: ImportMeta, name: string): string {
  return join(caller.dirname, `${name}.entry${extname(caller.filename)}`);
}
