// Finds which files of a user's dataset hold which split. A name gives the split, and content says what is data.
import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, extname, join, parse, relative } from 'node:path';
import { UserError } from '@birte/platform';
import { type SplitName, splitNames } from './example.ts';
import { bratAnnotationFile } from './formats/brat.ts';
import { opensJson } from './formats/json.ts';
import { opensPubtator } from './formats/pubtator.ts';
import { opensTable } from './formats/table.ts';
import { cannotRead, sampleOf } from './text-file.ts';

/** `all` holds the files of a dataset that names no splits. */
export type PartName = SplitName | 'all';
export type SplitFiles = Partial<Record<PartName, string[]>>;

const splitWords: Record<SplitName, RegExp> = {
  train: /^train(ing)?(set|data)?$/,
  dev: /^(dev|devel|development|val|valid|validation)(set|data)?$/,
  test: /^test(ing)?(set|data)?$/,
};
const DATA_EXTENSION = /^\.(json|jsonl|ndjson|csv|tsv|pubtator)$/i;
/** A key that holds a text in one of the JSON formats. In a vocabulary the same key holds a number. */
const TEXT_KEY =
  /"(text|sentText|sentext|sentence)"\s*:\s*"|"(tokens?|sentences|sents|annotations|triples|triple_list)"\s*:\s*\[/;
/** What nobody would take for data, so that no note need name it. */
const UNREMARKABLE = /^(readme|licen[sc]e)\b|\.(conf|py|sh)$/i;
const MOST_NAMES = 20;

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Without hidden files, and with each brat document once, as its .ann file. */
function entriesOf(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => !/^[.~]|^__MACOSX$/.test(name));
    const paths = names.sort().map((name) => join(folder, name));
    return paths.filter((path) => (bratAnnotationFile(path) ?? path) === path);
  } catch (error) {
    throw cannotRead(folder, error);
  }
}

/**
 * Whether a file holds labelled texts, as a relation list or a vocabulary does not. One that is named as data
 * gets the benefit of the doubt, so that its fault is reported and not passed over.
 */
function holdsData(path: string): boolean {
  if (bratAnnotationFile(path)) return true;
  const isNamedAsData = DATA_EXTENSION.test(extname(path));
  if (!isNamedAsData && (UNREMARKABLE.test(basename(path)) || !/^(\.txt|\.data|\.md)?$/i.test(extname(path))))
    return false;
  if (!statOf(path).isFile()) return false;
  const sample = sampleOf(path);
  if (opensJson(sample)) return TEXT_KEY.test(sample);
  if (sample.includes('\0')) return isNamedAsData;
  return opensPubtator(sample) || opensTable(path, sample, isNamedAsData ? 2 : 0);
}

/** The data files of a folder or, if it has none, of the folders in it. The rest is added to `skipped`. */
function dataFilesIn(folder: string, skipped: string[], depth = 0): string[] {
  const entries = entriesOf(folder);
  const files = new Set(entries.filter(holdsData));
  const below = new Set(files.size === 0 && depth < 3 ? entries.filter(isFolder) : []);
  for (const entry of entries) if (!files.has(entry) && !below.has(entry)) skipped.push(entry);
  return [...files, ...[...below].flatMap((inner) => dataFilesIn(inner, skipped, depth + 1))];
}

/** The split in a name such as `val_triples.json`. A name with two, like `train_dev.json`, has none. */
function splitOf(path: string): SplitName | null {
  if (bratAnnotationFile(path)) return null;
  const words = parse(path)
    .name.toLowerCase()
    .split(/[^a-z]+/);
  const named = splitNames.filter((split) => words.some((word) => splitWords[split].test(word)));
  return named.length === 1 ? named[0] : null;
}

/** The file or folder of a split, if there is one. */
function entryOfSplit(folder: string, split: SplitName, entries: string[]): string | undefined {
  const named = entries.filter((entry) => splitOf(entry) === split);
  const withData = named.filter((entry) => isFolder(entry) || holdsData(entry));
  // A file called just dev.json is the split, whatever is wrong with it.
  const isPlainlyNamed = (entry: string): boolean =>
    splitWords[split].test(basename(entry).toLowerCase().split('.')[0]) &&
    /\.(jsonl?|ndjson|[ct]sv|gz|xlsx)$/i.test(entry);
  const candidates = withData.length > 0 ? withData : named.filter(isPlainlyNamed);
  // CasRel and its heirs keep subsets beside the test file: test_triples_epo.json, test_split_by_num/.
  const isSubset = (path: string): boolean => /split_by|triples_(normal|seo|epo|\d)$/i.test(parse(path).name);
  const whole = candidates.length > 1 ? candidates.filter((path) => !isSubset(path)) : candidates;
  if (candidates.length > 0 && whole.length !== 1)
    throw new UserError(
      `${folder} has more than one ${split} file: ${candidates.map((path) => basename(path)).join(', ')}. Keep one, ` +
        `or put the parts of the split in a folder named ${split}.`,
    );
  return whole[0];
}

function namesOf(folder: string, paths: string[]): string {
  const names = paths
    .filter((path) => !UNREMARKABLE.test(basename(path)))
    .map((path) => relative(folder, path));
  return (
    names.slice(0, MOST_NAMES).join(', ') +
    (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '')
  );
}

/** The notes name what a folder holds besides its data. */
export function findSplitFiles(path: string): { files: SplitFiles; notes: string[] } {
  if (!statOf(path).isDirectory()) return { files: { all: [bratAnnotationFile(path) ?? path] }, notes: [] };
  const skipped: string[] = [];
  function requireData(folder: string): string[] {
    const found = dataFilesIn(folder, skipped);
    if (found.length > 0) return found;
    const names = namesOf(path, skipped);
    throw new UserError(
      `${folder} has no file of labelled texts${names && ` among ${names}`}. Unpack an archive, and save a workbook as ` +
        '"CSV UTF-8". docs/data.md lists the formats.',
    );
  }
  const unused = new Set(entriesOf(path));
  const files: SplitFiles = {};
  for (const split of splitNames) {
    const entry = entryOfSplit(path, split, [...unused]);
    if (entry === undefined) continue;
    unused.delete(entry);
    files[split] = isFolder(entry) ? requireData(entry) : [entry];
  }
  if (Object.keys(files).length === 0) {
    unused.clear();
    files.all = requireData(path);
  }
  const reasons = {
    'they are not the train, dev or test file': namesOf(path, [...unused]),
    'they are not files of labelled texts': namesOf(path, skipped),
  };
  const notes = Object.entries(reasons).flatMap(([reason, names]) =>
    names ? [`Not read, as ${reason}: ${names}.`] : [],
  );
  return { files, notes };
}
