// From what a user names (a catalog dataset, a file or a folder) to files, and from those to examples.
import { existsSync } from 'node:fs';
import { notice, UserError } from '@birte/platform';
import { catalog, type CatalogEntry, catalogEntry, sampleEntry } from './catalog.ts';
import { obtainFiles } from './catalog-files.ts';
import { readFiles, type Reading, type ReadOptions } from './read-file.ts';
import { describeRemarks } from './remarks.ts';
import { findSplitFiles, type PartName, type SplitFiles } from './split-files.ts';

export interface Source {
  entry?: CatalogEntry;
  files: SplitFiles;
  notes: string[];
}

/** A source as its files have it, before any split is made. */
export interface Parts {
  parts: Partial<Record<PartName, Reading>>;
  notes: string[];
}

/** A catalog name wins over a path that is spelt the same, which `./` then names. */
export async function findSource(nameOrPath: string): Promise<Source> {
  const entry = catalogEntry(nameOrPath);
  if (entry) {
    if (existsSync(nameOrPath))
      notice(
        `Using the catalog's ${entry.label}. For the file or folder of that name here, write ./${nameOrPath}.`,
      );
    return { entry, files: await obtainFiles(entry), notes: [] };
  }
  if (!existsSync(nameOrPath)) {
    const names = [sampleEntry, ...catalog].map(({ name }) => name).join(', ');
    throw new UserError(`There is no file, folder or dataset "${nameOrPath}". The datasets are: ${names}.`);
  }
  return findSplitFiles(nameOrPath);
}

export async function readSource(
  { entry, files, notes }: Source,
  { goldOnly }: ReadOptions = {},
): Promise<Parts> {
  const parts: Parts['parts'] = {};
  for (const [name, paths] of Object.entries(files))
    parts[name as PartName] = await readFiles(paths, { goldOnly, benchmark: entry });
  return {
    parts,
    notes: [...notes, ...Object.values(parts).flatMap(({ remarks }) => describeRemarks(remarks))],
  };
}
