// Finds which files of a user's dataset hold which split.
import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, extname, join, parse } from 'node:path';
import { UserError } from '@birte/platform';
import { type SplitName, splitNames } from './example.ts';
import { bratAnnotationFile } from './read-file.ts';
import { cannotRead } from './text-file.ts';

/** `all` holds the files of a dataset that names no splits. */
export type PartName = SplitName | 'all';
export type SplitFiles = Partial<Record<PartName, string[]>>;

const splitWords: Record<SplitName, RegExp> = {
  train: /^train(ing)?(set|data)?$/,
  dev: /^(dev|devel|development|val|valid|validation)(set|data)?$/,
  test: /^test(ing)?(set|data)?$/,
};
const DATA_EXTENSION = /^\.(json|jsonl|ndjson|csv|tsv|ann)$/i;
/** What the released datasets keep beside their examples. */
const SIDE_FILE = /2id|id2|types$|schemas?$|statistics$|^relation$|^readme|^license/i;

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}

function entriesOf(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter(
      (name) => !/^[.~]/.test(name) && !SIDE_FILE.test(parse(name).name),
    );
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    throw cannotRead(folder, error);
  }
}

function dataFilesIn(folder: string): string[] {
  return entriesOf(folder).filter((path) => DATA_EXTENSION.test(extname(path)) && statOf(path).isFile());
}

/** The split in a name such as `val_triples.json`. A name with two, like `train_dev.json`, has none. */
function splitOf(path: string): SplitName | null {
  const extension = extname(path);
  const readable = DATA_EXTENSION.test(extension) || /^(\.txt|\.data)?$/i.test(extension);
  if (!readable || bratAnnotationFile(path)) return null;
  const words = parse(path)
    .name.toLowerCase()
    .split(/[^a-z]+/);
  const named = splitNames.filter((split) => words.some((word) => splitWords[split].test(word)));
  return named.length === 1 ? named[0] : null;
}

function filesOfSplit(folder: string, split: SplitName, candidates: string[]): string[] {
  // CasRel and its heirs keep subsets beside the test file: test_triples_epo.json, test_split_by_num/.
  const isSubset = (path: string): boolean => /split_by|triples_(normal|seo|epo|\d)$/i.test(parse(path).name);
  const whole = candidates.length > 1 ? candidates.filter((path) => !isSubset(path)) : candidates;
  if (whole.length !== 1)
    throw new UserError(
      `${folder} has more than one ${split} file: ${candidates.map((path) => basename(path)).join(', ')}. Keep one, ` +
        `or put the parts of the split in a folder named ${split}.`,
    );
  const files = statOf(whole[0]).isDirectory() ? dataFilesIn(whole[0]) : whole;
  if (files.length === 0) throw new UserError(`${whole[0]} has no .json, .jsonl, .csv, .tsv or .ann file.`);
  return files;
}

/** `unread` lists the data files of a folder that belong to no split. */
export function findSplitFiles(path: string): { files: SplitFiles; unread: string[] } {
  if (!statOf(path).isDirectory()) return { files: { all: [bratAnnotationFile(path) ?? path] }, unread: [] };
  const [entries, dataFiles] = [entriesOf(path), dataFilesIn(path)];
  const files: SplitFiles = {};
  for (const split of splitNames) {
    const candidates = entries.filter((entry) => splitOf(entry) === split);
    if (candidates.length > 0) files[split] = filesOfSplit(path, split, candidates);
  }
  const used = new Set(Object.values(files).flat());
  if (used.size > 0) return { files, unread: dataFiles.filter((file) => !used.has(file)) };
  if (dataFiles.length === 0)
    throw new UserError(
      `${path} has no train, dev or test file, and no .json, .jsonl, .csv, .tsv or .ann file.`,
    );
  return { files: { all: dataFiles }, unread: [] };
}
