import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chunksOf } from '@birte/core';
import type { Example } from '@birte/datasets';
import { countMatches, type Scores, scoresOf } from '@birte/metrics';
import { commandPath, seededRandom } from '@birte/platform';

const TEXTS_IN_PARAGRAPH = 5;

const wrapped = (text: string): string => text.replace(/(.{1,72})(?: |$)/g, '$1\r\n');

/** What `birte extract` scores, by entity strings, on each layout of the same texts. It writes them into `folder`. */
export async function paragraphScores(
  model: string,
  examples: Example[],
  folder: string,
  seed = 1,
): Promise<Record<'alone' | 'lines' | 'files', Scores>> {
  const paragraphs = chunksOf(
    seededRandom(seed, 'paragraphs').shuffled(examples),
    TEXTS_IN_PARAGRAPH,
    () => 1,
  ).map((group) => ({
    text: group.map(({ text }) => text).join(' '),
    triples: group.flatMap(({ triples }) => triples),
  }));
  const linesOf = (texts: Example[]): string => texts.map(({ text }) => `${text}\n`).join('');
  writeFileSync(join(folder, 'alone.txt'), linesOf(examples));
  writeFileSync(join(folder, 'lines.txt'), linesOf(paragraphs));
  mkdirSync(join(folder, 'files'));
  paragraphs.forEach(({ text }, index) =>
    writeFileSync(join(folder, 'files', `${index}.txt`), wrapped(text)),
  );

  async function score(path: string, gold: Example[]): Promise<Scores> {
    const args = [commandPath, 'extract', '--model', model, join(folder, path)];
    const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 });
    const records = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line) as Example);
    return scoresOf(
      countMatches(
        records.map(({ triples }, index) => ({ triples, gold: gold[index].triples })),
        'exact',
      ),
    );
  }
  return {
    alone: await score('alone.txt', examples),
    lines: await score('lines.txt', paragraphs),
    files: await score('files', paragraphs),
  };
}
