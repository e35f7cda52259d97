import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkpointOf } from '../testing/checkpoint.ts';
import { readTokenizerFile } from './tokenizer-file.ts';
import { pieceTokenizer } from './word-pieces.ts';

const pieces = [
  '[UNK]',
  '[CLS]',
  '[SEP]',
  'or',
  '##lo',
  'bel',
  '##em',
  "'",
  's',
  'a',
  '##a',
  'i',
  '##b',
  '云',
];
const uncased = pieceTokenizer(await readTokenizerFile(checkpointOf({ 'vocab.txt': pieces.join('\r\n') })));
const show = (text) =>
  uncased.tokenize(text).map(({ start, end, id }) => `${text.slice(start, end)}=${pieces[id]}`);

test('each piece has its own offsets in the original text', () => {
  expect([uncased.cls, uncased.sep]).toEqual([1, 2]);
  expect(show("🎉 ORLO's Belém云港")).toEqual([
    '🎉=[UNK]',
    'OR=or',
    'LO=##lo',
    "'='",
    's=s',
    'Bel=bel',
    'ém=##em',
    '云=云',
    '港=[UNK]',
  ]);
});

test('offsets are in order and inside the text, whatever case folding does to lengths', async () => {
  const awkward = fc.string({
    unit: fc.constantFrom(...'aAbİıΣςﬁé云 .', 'e\u0301', '\u200b', '🎉', 'or', 'lo', '##'),
    maxLength: 20,
  });
  await fc.assert(
    fc.property(awkward, (text) => {
      uncased.tokenize(text).forEach(({ start, end }, index, tokens) => {
        expect(start).toBeGreaterThanOrEqual(tokens[index - 1]?.start ?? 0);
        expect(end).toBeGreaterThanOrEqual(Math.max(start + 1, tokens[index - 1]?.end ?? 0));
        expect(end).toBeLessThanOrEqual(text.length);
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});
