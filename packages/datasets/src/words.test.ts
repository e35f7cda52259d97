import { BertNormalizer, BertPreTokenizer } from '@huggingface/tokenizers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitWords, tokenRange } from './index.ts';

const wordsOf = (text) => splitWords(text).map(({ start, end }) => text.slice(start, end));

test('punctuation and ideographs stand alone, and invisible characters join', () => {
  expect(wordsOf("Orlo's $5 由Nova\u00a0Labs资助。𠀀🎉x")).toEqual([
    ...['Orlo', "'", 's', '$', '5', '由', 'Nova', 'Labs'],
    ...'资助。𠀀',
    '🎉x',
  ]);
  expect(wordsOf('\u200b İSTANBUL ΟΔΟΣ ﬁ a\u200bb\u200b \u0000')).toEqual([
    'İSTANBUL',
    'ΟΔΟΣ',
    'ﬁ',
    'a\u200bb',
  ]);
});

test("the words are those of Hugging Face's BERT tokenizer", async () => {
  const normalizer = new BertNormalizer({
    clean_text: true,
    handle_chinese_chars: true,
    strip_accents: false,
    lowercase: false,
  });
  const splitter = new BertPreTokenizer();
  const unit = fc.oneof(
    fc.constantFrom(...'ab \t\n.^`白あ\u200b\u00ad\u0301\u3000\ufffd'),
    fc.integer({ min: 0, max: 0xd7ff }).map(String.fromCharCode),
  );
  const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const ours = wordsOf(text).map((word) => normalizer.normalize(word).trim());
    expect(ours).toEqual(splitter.pre_tokenize_text(normalizer.normalize(text)));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('an entity takes every token that it touches', () => {
  const tokens = [
    [0, 3],
    [3, 6],
    [8, 12],
    [8, 12],
  ].map(([start, end]) => ({ start, end }));
  const range = (start, end) => tokenRange(tokens, { text: '', start, end });
  expect([range(0, 3), range(2, 4), range(3, 8), range(9, 10)]).toEqual([
    [0, 0],
    [0, 1],
    [1, 1],
    [2, 3],
  ]);
  expect([range(6, 8), range(12, 14), range(null, null), range(1, 1)]).toEqual([null, null, null, null]);
});
