import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A program's path: the one in a setting, or else the first of its names on PATH. Without it, the test is skipped. */
export function program(context, names, setting = '') {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env[setting] ||
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  context.skip(!path, `needs ${names[0]} on PATH${setting && `, or its path in ${setting}`}`);
  return path;
}
