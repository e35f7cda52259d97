import { hash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, onTestFinished, test } from 'vitest';
import { openExtractor } from './index.ts';

const saved = join(import.meta.dirname, 'fixtures', 'model-format-1');
const TEXT = 'Marra Velen was born in Torford .';

async function triplesOf(folder, texts, threshold) {
  const extractor = await openExtractor(folder, { threshold });
  onTestFinished(() => extractor.dispose());
  return (await extractor.extract(texts)).map(({ triples }) => triples);
}

function copyWith(changes) {
  const folder = scratchFolder();
  cpSync(saved, folder, { recursive: true });
  const file = join(folder, 'model.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...changes }));
  return folder;
}

test('a model folder of format 1 opens and extracts', async () => {
  const texts = [
    TEXT,
    'Bremouth lies in Kelia , and Ada lives in Osia .',
    'Born in Osia , Ada lives in Kelia .',
    'It lies .',
  ];
  const triples = await triplesOf(saved, texts);
  expect(triples.map(({ length }) => length)).toEqual([1, 2, 2, 0]);
  expect(triples[0]).toMatchObject([
    {
      subject: { text: 'Marra Velen', start: 0, end: 11 },
      relation: 'born in',
      object: { text: 'Torford', start: 24, end: 31 },
    },
  ]);
});

test('a model uses its tuned thresholds unless it is given another', async () => {
  const folder = copyWith({ thresholds: { threshold: 0.5, cutoff: 1 } });
  expect(await triplesOf(folder, [TEXT])).toEqual([[]]);
  expect((await triplesOf(folder, [TEXT], 0.5))[0]).toHaveLength(1);
});

test('a model folder from a later version is refused', async () => {
  await expect(openExtractor(copyWith({ format: 99 }))).rejects.toThrow(
    'has format 99, and this birte reads up to',
  );
});

test('weights that do not have their checksum are refused', async () => {
  const weights = readFileSync(join(saved, 'model.safetensors'));
  const folder = copyWith({ format: 2, sha256: hash('sha256', weights) });
  expect((await triplesOf(folder, [TEXT]))[0]).toHaveLength(1);
  writeFileSync(join(folder, 'model.safetensors'), weights.fill(0, weights.length - 400));
  await expect(openExtractor(folder)).rejects.toThrow('model.safetensors is damaged');
});
