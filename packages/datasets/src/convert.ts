import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { UserError, writeOutput } from '@birte/platform';
import { readDataset } from './dataset.ts';
import type { Example, SplitName } from './example.ts';
import { toJsonLine } from './formats/birte.ts';
import { bratTextFile } from './formats/brat.ts';
import { findSource, readSource } from './source.ts';

export interface ConvertOptions {
  /** One split, as a run would use it. */
  split?: SplitName;
  /** A file, or for several splits a folder. Without it, the lines go to standard output. */
  out?: string;
  /** Writes only the texts, one a line, as `extract` reads them. */
  texts?: boolean;
}

const EXAMPLES_A_WRITE = 500;

function* serialise(examples: Example[], texts: boolean): Generator<string> {
  const toLine = texts ? ({ text }: Example): string => `${text.replace(/[\r\n]/g, ' ')}\n` : toJsonLine;
  for (let from = 0; from < examples.length; from += EXAMPLES_A_WRITE)
    yield examples
      .slice(from, from + EXAMPLES_A_WRITE)
      .map(toLine)
      .join('');
}

function isSameFile(one: string, other: string): boolean {
  if (!existsSync(one)) return false;
  const [first, second] = [statSync(one), statSync(other)];
  return first.dev === second.dev && first.ino === second.ino;
}

async function writeTo(file: string | undefined, lines: Iterable<string>): Promise<void> {
  if (file === undefined) return pipeline(Readable.from(lines), process.stdout, { end: false });
  return writeOutput(file, lines);
}

/** Writes a dataset, a folder or a file as our JSON Lines. All of it is read before anything is written. */
export async function convertData(
  nameOrPath: string,
  { split, out, texts = false }: ConvertOptions,
): Promise<{ written: { file?: string; texts: number }[]; notes: string[] }> {
  const source = await findSource(nameOrPath);
  const inputs = Object.values(source.files).flat();
  const names = split ? [split] : Object.keys(source.files);
  if (names.length > 1 && out === undefined)
    throw new UserError(
      `${nameOrPath} has the splits ${names.join(', ')}. Choose one with --split, or name a folder with --out.`,
    );
  const targets = names.map((name) =>
    names.length > 1 ? join(out!, `${name}.${texts ? 'txt' : 'jsonl'}`) : out,
  );
  const kept = [...inputs, ...inputs.map(bratTextFile), ...inputs.map((file) => dirname(file))];
  for (const target of [out, ...targets])
    if (target !== undefined && kept.some((path) => existsSync(path) && isSameFile(target, path)))
      throw new UserError(`${target} holds the data to be converted. Choose another --out.`);

  async function read(): Promise<{ lists: Example[][]; notes: string[] }> {
    // A run holds out part of the training file for a split that is missing.
    const isAsStored = !split || (source.files[split] && split !== 'train');
    if (split && !isAsStored)
      return readDataset(nameOrPath).then(({ splits, notes }) => ({ lists: [splits[split]], notes }));
    const { parts, notes } = await readSource(
      split ? { ...source, files: { [split]: source.files[split] } } : source,
    );
    return { lists: Object.values(parts).map(({ examples }) => examples), notes };
  }
  const { lists, notes } = await read();
  for (const [index, examples] of lists.entries()) await writeTo(targets[index], serialise(examples, texts));
  return {
    written: lists.map((examples, index) => ({ file: targets[index], texts: examples.length })),
    notes,
  };
}
