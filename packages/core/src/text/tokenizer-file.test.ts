// The expected pieces are those of AutoTokenizer in transformers 5.27, for the same files.
import { describe, expect, test } from 'vitest';
import { checkpointOf } from '../testing/checkpoint.ts';
import { readTokenizerFile } from './tokenizer-file.ts';
import { pieceTokenizer } from './word-pieces.ts';

const pieces =
  '[PAD] [UNK] [CLS] [SEP] [MASK] müller muller Müller Muller 云 港 ##港 flu - 7 s ( ) [ ] sep e1'.split(' ');
const vocabFile = { 'vocab.txt': `${pieces.join('\n')}\n` };
const uncased = await readTokenizerFile(checkpointOf(vocabFile));
/** As a checkpoint or a model from before `keeps_tokens_whole` has it. */
const plain = { ...uncased, keeps_tokens_whole: undefined };
const added = {
  22: { content: 'Flü-7' },
  23: { content: 'muller flu' },
  24: { content: '[E1]', special: true },
};
const names = [...pieces, ...Object.values(added).map(({ content }) => content)];

const show = (file, text) =>
  pieceTokenizer(file)
    .tokenize(text)
    .map(({ id }) => names[id])
    .join('|');
const read = (files) => readTokenizerFile(checkpointOf(files));

describe.for([
  ['vocab.txt', vocabFile],
  ['tokenizer.json', { 'tokenizer.json': plain }],
])('with %s', ([, files]) => {
  test.for([
    [{}, 'Müller 云港 [SEP]', 'muller|云|港|[SEP]'],
    [{ strip_accents: false }, 'Müller', 'müller'],
    [{ do_lower_case: false }, 'Müller', 'Müller'],
    [{ do_lower_case: false, strip_accents: true }, 'Müller', 'Muller'],
    [{ tokenize_chinese_chars: false }, '云港-云', '云|##港|-|云'],
    [{ split_special_tokens: true }, '[SEP]', '[|sep|]'],
    [{ tokenizer_class: 'DistilBertTokenizerFast', unk_token: '[MASK]' }, 'zz', '[MASK]'],
    [{ added_tokens_decoder: added }, '(FLU-7s) Müller flu [E1] [e1]', '(|Flü-7|s|)|muller flu|[E1]|[|e1|]'],
    [
      { added_tokens_decoder: { 22: { content: 'Flü-7', single_word: true } } },
      'flu-7 flu-7s',
      'Flü-7|flu|-|[UNK]',
    ],
  ])('%j is followed', async ([config, text, expected]) => {
    expect(show(await read({ ...files, 'tokenizer_config.json': config }), text)).toBe(expected);
  });

  test('added tokens are read from the older files too', async () => {
    const older = {
      'tokenizer_config.json': {},
      'added_tokens.json': { 'Flü-7': 22, 'muller flu': 23, '[E1]': 24 },
      'special_tokens_map.json': { additional_special_tokens: ['[E1]'] },
    };
    expect(show(await read({ ...files, ...older }), 'flu-7 [E1]')).toBe('Flü-7|[E1]');
  });
});

test('an added token has the offsets of the text that it stands for', async () => {
  const file = await read({ ...vocabFile, 'tokenizer_config.json': { added_tokens_decoder: added } });
  const text = '(FLU-7s) Mu\u0308ller flu';
  const tokens = pieceTokenizer(file).tokenize(text);
  expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual([
    '(',
    'FLU-7',
    's',
    ')',
    'Mu\u0308ller flu',
  ]);
});

test('a tokenizer.json of no particular class, or with no configuration, is followed as it is', async () => {
  const cased = { 'tokenizer.json': { ...plain, normalizer: { ...plain.normalizer, lowercase: false } } };
  const config = { tokenizer_class: 'PreTrainedTokenizerFast', do_lower_case: true };
  expect(show(await read({ ...cased, 'tokenizer_config.json': config }), 'Müller')).toBe('Müller');
  expect(show(await read(cased), 'Müller')).toBe('Müller');
});

test('a model that was saved without keeps_tokens_whole is given the cuts that it was trained on', () => {
  const normalizer = { ...plain.normalizer, handle_chinese_chars: false };
  const saved = { ...plain, normalizer, added_tokens: [...plain.added_tokens, { id: 22, content: 'Flü-7' }] };
  expect(show(saved, '云港 flu-7 [SEP]')).toBe('云|港|flu|-|7|[|sep|]');
});

test.for([
  [
    { 'tokenizer_config.json': { tokenizer_class: 'BertJapaneseTokenizer' } },
    'its tokenizer_class is BertJapaneseTokenizer',
  ],
  [
    { 'config.json': { model_type: 'roberta', tokenizer_class: 'PhobertTokenizer' } },
    'its tokenizer_class is PhobertTokenizer',
  ],
  [{ 'config.json': { model_type: 'roberta' } }, 'has no tokenizer.json'],
  [
    { 'config.json': { vocab_size: 22 }, 'added_tokens.json': { 'flu-7': 22 } },
    'its added token "flu-7" has no embedding',
  ],
  [{ 'tokenizer_config.json': {}, 'tokenizer.json': { model: { vocab: [] } } }, 'is not WordPiece'],
])('%j is refused', async ([files, message]) => {
  await expect(read({ ...vocabFile, ...files })).rejects.toThrow(message);
});
