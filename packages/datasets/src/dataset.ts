import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UserError } from '@birte/platform';
import { type CatalogEntry, catalogEntry, sampleEntry } from './catalog.ts';
import { presentFiles, requireSplits, verifyFiles } from './catalog-files.ts';
import { checksumOfBytes, checksumOfReading } from './checksum.ts';
import type { Dataset, DatasetRef, Example, SplitName } from './example.ts';
import { exactDraw, makeSplits, stableDraw } from './make-splits.ts';
import { readFiles } from './read-file.ts';
import { findSource, readSource, type Source } from './source.ts';
import type { SplitFiles } from './split-files.ts';

async function describeEntry(entry: CatalogEntry, files: SplitFiles): Promise<DatasetRef> {
  requireSplits(entry, files);
  const { name, label, match } = entry;
  const origin = entry === sampleEntry ? 'sample' : 'catalog';
  return { name, label, origin, path: null, checksum: await checksumOfBytes(files), match };
}

async function describeOwn(given: string, files: SplitFiles): Promise<DatasetRef> {
  const path = resolve(given);
  const stats = statSync(path);
  if (!stats.isFile() && !stats.isDirectory())
    throw new UserError(`A run reads its dataset more than once, so ${given} must be a file or a folder.`);
  if (!files.train && !files.all)
    throw new UserError(
      `${given} has no training file. Name it train.json, train.csv or the like, or give one file.`,
    );
  const name = basename(path);
  return { name, label: name, origin: 'user', path, checksum: await checksumOfBytes(files), match: 'exact' };
}

async function read(nameOrPath: string, source: Source): Promise<Dataset> {
  const { entry, files } = source;
  const ref = await (entry ? describeEntry(entry, files) : describeOwn(nameOrPath, files));
  const { parts, notes } = await readSource(source, { goldOnly: true });
  if ((await checksumOfBytes(files)) !== ref.checksum)
    throw new UserError(`${nameOrPath} changed while it was being read.`);

  const [train, dev, test] = [parts.train ?? parts.all, parts.dev, parts.test].map(
    (part) => part?.examples ?? [],
  );
  const splits = { train, dev, test };
  const missing = (['dev', 'test'] as const).filter((split) => !parts[split]);
  if (missing.length > 0) {
    const made = makeSplits(ref.label, train, missing, entry ? exactDraw : stableDraw);
    Object.assign(splits, made.splits);
    notes.push(...made.notes);
  }
  const relations = new Set(splits.train.flatMap(({ triples }) => triples.map(({ relation }) => relation)));
  const types = new Set(splits.train.flatMap(({ entities = [] }) => entities.map(({ type }) => type!)));
  const checksum = entry ? ref.checksum : checksumOfReading(ref.checksum, parts, splits);
  return {
    ...ref,
    checksum,
    splits,
    relations: [...relations].sort(),
    entityTypes: [...types].sort(),
    notes,
  };
}

/** Finds a dataset by catalog name, file or folder, downloading it if need be. Only a user's is parsed. */
export async function findDataset(nameOrPath: string): Promise<DatasetRef> {
  const source = await findSource(nameOrPath);
  if (source.entry) return describeEntry(source.entry, source.files);
  const { name, label, origin, path, checksum, match } = await read(nameOrPath, source);
  return { name, label, origin, path, checksum, match };
}

/** Reads and aligns a dataset. Its notes say which splits were made, and what the readers left out. */
export async function readDataset(nameOrPath: string): Promise<Dataset> {
  return read(nameOrPath, await findSource(nameOrPath));
}

/** Reads the dataset that a run was planned on. */
export async function loadDataset(ref: DatasetRef): Promise<Dataset> {
  const nameOrPath = ref.path ?? ref.name;
  const dataset = await readDataset(nameOrPath);
  if (dataset.checksum !== ref.checksum)
    throw new UserError(
      `${nameOrPath} has changed since the run was planned, or this version of birte reads it differently. Start a new run.`,
    );
  return { ...dataset, ...ref };
}

/** One split of a catalog dataset, or null if it is not at hand. It downloads nothing. */
export async function readCatalogSplit(name: string, split: SplitName): Promise<Example[] | null> {
  const entry = catalogEntry(name);
  const files = entry && presentFiles(entry)[split];
  if (!files) return null;
  await verifyFiles(entry, { [split]: files });
  return (await readFiles(files, { benchmark: entry })).examples;
}
