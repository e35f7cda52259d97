import { type BigIntStats, fstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { cannotRead } from '@birte/datasets';

export const STANDARD_INPUT = '-';

export interface FoundFile {
  path: string;
  /** It was not named itself. */
  isInFolder: boolean;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;
const identityOf = ({ dev, ino }: Stats | BigIntStats): string => `${dev} ${ino}`;

/**
 * The named files, and all below the named folders, in the order of their names. Hidden entries such as .git
 * are no documents, and neither is the file that our own output is going to.
 */
export function findFiles(paths: string[]): FoundFile[] {
  const passed = new Set([identityOf(fstatSync(1))]);
  function* visit(path: string, isInFolder: boolean): Generator<FoundFile> {
    let names: string[];
    try {
      // A link to nothing is reported when it is read.
      const stats = statSync(path, { throwIfNoEntry: !isInFolder });
      if (stats && isInFolder && (passed.has(identityOf(stats)) || !(stats.isFile() || stats.isDirectory())))
        return;
      if (!stats?.isDirectory()) return yield { path, isInFolder };
      passed.add(identityOf(stats));
      names = readdirSync(path).filter((name) => !name.startsWith('.'));
    } catch (error) {
      throw cannotRead(path, error);
    }
    for (const name of names.sort(byName)) yield* visit(join(path, name), true);
  }
  return paths.flatMap((path) =>
    path === STANDARD_INPUT ? [{ path, isInFolder: false }] : [...visit(path, false)],
  );
}
