import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { sha256OfFiles, UserError } from '@birte/platform';
import { catalogEntry, sampleEntry } from './catalog.ts';
import { presentFiles, requireSplits, verifyFiles } from './catalog-files.ts';
import type { Dataset, DatasetRef, Example, SplitName } from './example.ts';
import { bratTextFile } from './formats/brat.ts';
import { makeSplits } from './make-splits.ts';
import { readFiles } from './read-file.ts';
import { findSource, readSource, type Source } from './source.ts';
import type { SplitFiles } from './split-files.ts';
import { cannotRead } from './text-file.ts';

/** Covers the bytes of each split, and no name or path. */
async function checksumOf({ all, train = all, dev, test }: SplitFiles): Promise<string> {
  const hash = createHash('sha256');
  for (const files of [train, dev, test]) {
    for (const file of files ?? []) {
      const paths = [...new Set([file, bratTextFile(file)])];
      hash.update(
        await sha256OfFiles(paths).catch((error: unknown) =>
          Promise.reject(cannotRead(paths.join(' and '), error)),
        ),
      );
    }
    hash.update('/');
  }
  return hash.digest('hex');
}

async function describe(nameOrPath: string, { entry, files }: Source): Promise<DatasetRef> {
  if (entry) {
    requireSplits(entry, files);
    const { name, label, match } = entry;
    const origin = entry === sampleEntry ? 'sample' : 'catalog';
    return { name, label, origin, path: null, checksum: await checksumOf(files), match };
  }
  const path = resolve(nameOrPath);
  const stats = statSync(path);
  if (!stats.isFile() && !stats.isDirectory())
    throw new UserError(
      `A run reads its dataset more than once, so ${nameOrPath} must be a file or a folder.`,
    );
  if (!files.train && !files.all)
    throw new UserError(
      `${nameOrPath} has no training file. Name it train.json, train.csv or the like, or give one file.`,
    );
  const name = basename(path);
  return { name, label: name, origin: 'user', path, checksum: await checksumOf(files), match: 'exact' };
}

/** Finds a dataset by catalog name, file or folder, downloading it if need be. It parses nothing. */
export async function findDataset(nameOrPath: string): Promise<DatasetRef> {
  return describe(nameOrPath, await findSource(nameOrPath));
}

/** Reads and aligns a dataset. Its notes say which splits were made, and what the readers left out. */
export async function loadDataset(ref: DatasetRef): Promise<Dataset> {
  const nameOrPath = ref.path ?? ref.name;
  const source = await findSource(nameOrPath);
  const { parts, notes } = await readSource(source);
  // Checked after reading, so that a change during the reading is caught too.
  if ((await describe(nameOrPath, source)).checksum !== ref.checksum)
    throw new UserError(
      `${nameOrPath} has changed since the run was planned. Start a new run for the new data.`,
    );

  const [train, dev, test] = [parts.train ?? parts.all, parts.dev, parts.test].map(
    (part) => part?.examples ?? [],
  );
  const splits = { train, dev, test };
  const missing = (['dev', 'test'] as const).filter((split) => !parts[split]);
  if (missing.length > 0) Object.assign(splits, makeSplits(nameOrPath, train, missing));
  for (const split of missing)
    notes.push(
      `${ref.label} has no ${split} split, so a seeded split by text held out ${splits[split].length} of its ${train.length} texts as ${split}.`,
    );
  const relations = new Set(splits.train.flatMap(({ triples }) => triples.map(({ relation }) => relation)));
  const types = new Set(splits.train.flatMap(({ entities = [] }) => entities.map(({ type }) => type!)));
  return { ...ref, splits, relations: [...relations].sort(), entityTypes: [...types].sort(), notes };
}

export async function readDataset(nameOrPath: string): Promise<Dataset> {
  return loadDataset(await findDataset(nameOrPath));
}

/** One split of a catalog dataset, or null if it is not at hand. It downloads nothing. */
export async function readCatalogSplit(name: string, split: SplitName): Promise<Example[] | null> {
  const entry = catalogEntry(name);
  const files = entry && presentFiles(entry)[split];
  if (!files) return null;
  await verifyFiles(entry, { [split]: files });
  return (await readFiles(files)).examples;
}
