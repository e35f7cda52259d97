import { createReadStream, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { sha256OfFiles, UserError } from '@birte/platform';
import { hubFile, hubRevision } from './hub.ts';

const REPOSITORY = 'stanfordnlp/glove';
const checksums = new Map<string, Promise<string>>();

/** Pins word vectors. The published files never change, so their name will do. */
export async function gloveRevision(source: string): Promise<string> {
  if (!existsSync(source)) {
    if (/^glove\.[\w.]+(?<!\.txt|\.zip)$/.test(source)) return source;
    throw new UserError(
      `encoder.glove: there is no file ${source}. Name a file, or published vectors such as glove.840B.300d.`,
    );
  }
  return checksums.getOrInsertComputed(source, () => sha256OfFiles([source]));
}

async function locate(source: string): Promise<string> {
  if (existsSync(source)) return source;
  const archive = `${source}.zip`;
  const file = await hubFile(REPOSITORY, await hubRevision(REPOSITORY, archive), archive);
  if (!file)
    throw new UserError(`${REPOSITORY} has no ${archive}. Name a file with --set encoder.glove=FILE.`);
  return file;
}

/** An archive may hold the vectors in several widths. */
async function openVectors(file: string, width: number): Promise<Readable> {
  if (!/\.zip$/i.test(file)) return createReadStream(file);
  const { Open } = await import('unzipper');
  const texts = (await Open.file(file)).files.filter(({ path }) => path.endsWith('.txt'));
  const entry = texts.find(({ path }) => path.includes(`.${width}d.`)) ?? texts[0];
  if (!entry) throw new UserError(`${file} holds no .txt file of word vectors.`);
  return entry.stream();
}

/** The vectors of the wanted words. A word that GloVe lacks takes that of its lower-case form. */
export async function readGlove(
  source: string,
  words: string[],
  width: number,
): Promise<Map<string, number[]>> {
  const file = await locate(source);
  const wanted = new Set(words.flatMap((word) => [word, word.toLowerCase()]));
  const found = new Map<string, number[]>();
  let lineNumber = 0;
  for await (const line of createInterface({ input: await openVectors(file, width), crlfDelay: Infinity })) {
    lineNumber++;
    const [word] = line.trimStart().split(/[ \t]/, 1);
    if (!wanted.has(word) || found.has(word)) continue;
    const vector = line
      .trim()
      .split(/[ \t]+/)
      .slice(1)
      .map(Number);
    // The 840B file has a few "words" with spaces in them; word2vec's text form has a line of counts.
    if (Number.isNaN(vector[0]) || (lineNumber === 1 && vector.length === 1)) continue;
    if (vector.length !== width || vector.some(Number.isNaN)) {
      throw new UserError(
        `${file}, line ${lineNumber}: expected ${width} numbers after "${word}", not ${vector.length}. Set encoder.embedding to the file's width.`,
      );
    }
    found.set(word, vector);
  }
  if (found.size === 0) throw new UserError(`${file} has no vector for any word of the training split.`);
  return new Map(
    words.flatMap((word) => {
      const vector = found.get(word) ?? found.get(word.toLowerCase());
      return vector ? [[word, vector] as const] : [];
    }),
  );
}
