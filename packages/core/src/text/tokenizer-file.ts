/** The content of tokenizer.json. */
export interface TokenizerFile {
  pre_tokenizer: { type: string } | null;
}

/** The tokenizer.json that an older BERT checkpoint, with only vocab.txt, would have had. */
export function tokenizerFileFrom(vocabulary: string, lowercase: boolean): TokenizerFile {
  const vocab = Object.fromEntries(
    vocabulary
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map((piece, id) => [piece, id]),
  );
  const file = {
    added_tokens: [],
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: null,
      lowercase,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: {
      type: 'BertProcessing',
      cls: ['[CLS]', vocab['[CLS]']],
      sep: ['[SEP]', vocab['[SEP]']],
    },
    decoder: null,
    model: { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab },
  };
  return file;
}
