import listed from './catalog.json' with { type: 'json' };
import type { MatchRule, SplitName } from './example.ts';

export interface CatalogEntry {
  name: string;
  label: string;
  match: MatchRule;
  /** Who labelled and prepared the data. */
  credit: string;
  /** Whether the task includes entity types. Otherwise they are not read, whatever the files hold. */
  typed?: boolean;
  /** Null if the user supplies the data. */
  download: Download | null;
}

/** A folder under one of the sources, with a file for each split, and each file's pin. */
interface Download {
  source: keyof typeof listed.sources;
  folder: string;
  gitBlobSha1: Record<SplitName, string>;
}

export const catalog = listed.datasets as readonly CatalogEntry[];

/** The dataset that ships in data/sample. It is no benchmark, so the catalog does not list it. */
export const sampleEntry: CatalogEntry = {
  name: 'sample',
  label: 'sample',
  match: 'exact',
  credit: 'Synthetic, from templates',
  download: null,
};

export function catalogEntry(given: string): CatalogEntry | undefined {
  const plain = (name: string): string =>
    name
      .toLowerCase()
      .replace('*', 'star')
      .replace(/[\s_-]/g, '');
  return [...catalog, sampleEntry].find(({ name, label }) =>
    [plain(name), plain(label)].includes(plain(given)),
  );
}

/** The id of a catalog dataset or the sample, however it is written: `WebNLG*` gives `webnlg-star`. */
export function catalogName(given: string): string | undefined {
  return catalogEntry(given)?.name;
}

/** BIRTE_DATA_MIRROR names another server with the same folders. The pins still apply. */
export function downloadUrl({ source, folder }: Download, split: SplitName): string {
  const { url, suffix } = listed.sources[source];
  return `${(process.env.BIRTE_DATA_MIRROR || url).replace(/\/$/, '')}/${folder}/${split}${suffix}`;
}
