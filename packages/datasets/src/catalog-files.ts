// Where a catalog dataset lies: in BIRTE_DATA, which is never written, or else in the cache.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { cacheFolder, download, packageRoot, UserError } from '@birte/platform';
import { type CatalogEntry, downloadUrl, sampleEntry } from './catalog.ts';
import { type SplitName, splitNames } from './example.ts';
import { findSplitFiles, type SplitFiles } from './split-files.ts';
import { cannotRead } from './text-file.ts';

/** The dataset is known, but its files cannot be had here. */
export class DatasetUnavailable extends UserError {}

function suppliedFolder(entry: CatalogEntry): string | null {
  if (entry === sampleEntry) return join(packageRoot, 'data', 'sample');
  const { BIRTE_DATA } = process.env;
  return BIRTE_DATA && existsSync(join(BIRTE_DATA, entry.name)) ? resolve(BIRTE_DATA, entry.name) : null;
}

function cachedFile({ name }: CatalogEntry, split: SplitName): string {
  return join(cacheFolder(), 'datasets', name, `${split}.json`);
}

async function gitBlobSha1(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => Promise.reject(cannotRead(file, error)));
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** The files that are at hand, unverified. */
export function presentFiles(entry: CatalogEntry): SplitFiles {
  const folder = suppliedFolder(entry);
  if (!entry.download) return folder ? findSplitFiles(folder).files : {};
  const files: SplitFiles = {};
  for (const split of splitNames) {
    const places = [...(folder ? [join(folder, `${split}.json`)] : []), cachedFile(entry, split)];
    const file = places.find((place) => existsSync(place));
    if (file) files[split] = [file];
  }
  return files;
}

/** Other data must not be scored under a benchmark's name. */
export async function verifyFiles(entry: CatalogEntry, files: SplitFiles): Promise<SplitFiles> {
  for (const split of splitNames) {
    const file = files[split]?.[0];
    if (file && entry.download && (await gitBlobSha1(file)) !== entry.download.gitBlobSha1[split])
      throw new DatasetUnavailable(
        `${file} is not the published ${split} split of ${entry.label}: its checksum differs. Remove it and run ` +
          `"birte data fetch ${entry.name}", or give its folder's path to use it as a dataset of your own.`,
      );
  }
  return files;
}

/** Downloads the splits that are missing, and verifies all of them. */
export async function fetchFiles(entry: CatalogEntry): Promise<SplitFiles> {
  const present = presentFiles(entry);
  if (!entry.download) {
    if (Object.keys(present).length > 0) return present;
    throw new DatasetUnavailable(
      `${entry.label} cannot be downloaded. Put its train and test files in a folder named ${entry.name}, ` +
        'inside the folder that BIRTE_DATA names.',
    );
  }
  const pins = entry.download.gitBlobSha1;
  for (const split of splitNames.filter((name) => !present[name])) {
    const label = `the ${split} split of ${entry.label}`;
    const verify = async (draft: string): Promise<boolean> => (await gitBlobSha1(draft)) === pins[split];
    await download(downloadUrl(entry.download, split), cachedFile(entry, split), { verify, label }).catch(
      (error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        throw new DatasetUnavailable(
          `${entry.label} lacks ${split}.json. ${error.message} If you have the file, put it in a folder named ` +
            `${entry.name}, inside the folder that BIRTE_DATA names.`,
        );
      },
    );
  }
  return verifyFiles(entry, presentFiles(entry));
}

/** The files at hand where BIRTE_DATA has the dataset, so that such a machine needs no network; else all. */
export function obtainFiles(entry: CatalogEntry): Promise<SplitFiles> {
  return suppliedFolder(entry) ? verifyFiles(entry, presentFiles(entry)) : fetchFiles(entry);
}

/** Fails unless a run has what it needs. A downloadable set must keep its published splits. */
export function requireSplits(entry: CatalogEntry, files: SplitFiles): void {
  const missing = entry.download
    ? splitNames.filter((split) => !files[split])
    : (['train', 'test'] as const).filter((split) => !files[split]);
  if (missing.length === 0) return;
  const paths = missing.map((split) => join(suppliedFolder(entry) ?? entry.name, `${split}.json`));
  const fix = entry.download ? ` "birte data fetch ${entry.name}" downloads what is missing.` : '';
  throw new DatasetUnavailable(`${entry.label} lacks ${paths.join(' and ')}.${fix}`);
}
