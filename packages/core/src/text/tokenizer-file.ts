// transformers builds a tokenizer from several files, of which tokenizer_config.json has the last word.
// This folds them into one tokenizer.json, which a trained model then keeps.
import { UserError } from '@birte/platform';
import type { Checkpoint } from '../encoders/family.ts';

export interface AddedToken {
  id: number;
  content: string;
  special?: boolean;
  /** Whether it is looked for after case and accents are folded. By default, unless it is special. */
  normalized?: boolean;
  single_word?: boolean;
}

/** The content of tokenizer.json. */
export interface TokenizerFile {
  added_tokens: AddedToken[];
  normalizer: { type: string; handle_chinese_chars?: boolean } | null;
  pre_tokenizer: { type: string; add_prefix_space?: boolean } | null;
  model: { type?: string; vocab: object; merges?: unknown };
  /**
   * Ours. Models that lack it were trained on text cut at every ideograph and inside added tokens,
   * whatever the rest of this file says, and so must be given such text.
   */
  keeps_tokens_whole?: true;
}

const SPECIAL_TOKENS = {
  unk_token: '[UNK]',
  sep_token: '[SEP]',
  pad_token: '[PAD]',
  cls_token: '[CLS]',
  mask_token: '[MASK]',
};
type SpecialName = keyof typeof SPECIAL_TOKENS;
type NamedToken = string | { content: string };

interface TokenizerConfig extends Partial<Record<SpecialName, NamedToken>> {
  tokenizer_class?: string | null;
  do_lower_case?: boolean;
  strip_accents?: boolean | null;
  tokenize_chinese_chars?: boolean;
  add_prefix_space?: boolean;
  split_special_tokens?: boolean;
  added_tokens_decoder?: Record<string, Omit<AddedToken, 'id'>>;
  additional_special_tokens?: NamedToken[] | null;
  extra_special_tokens?: NamedToken[] | Record<string, NamedToken>;
}

/** These take only the vocabulary from tokenizer.json. */
const BERT_CLASS = /^(Bert|ConvBert|DistilBert|Electra|MobileBert|SqueezeBert)Tokenizer(Fast)?$/i;
const ROBERTA_CLASS = /^RobertaTokenizer(Fast)?$/i;
const SENTENCEPIECE_CLASS = /^(XLM-?Roberta|Camembert)Tokenizer(Fast)?$/i;
const PLAIN_CLASS = /^(PreTrainedTokenizer(Fast)?|TokenizersBackend)$/;

const contentOf = (token: NamedToken): string => (typeof token === 'string' ? token : token.content);

function specialTokens(config: TokenizerConfig): string[] {
  const named = Object.entries(SPECIAL_TOKENS).map(([name, usual]) => config[name as SpecialName] ?? usual);
  const extra = Object.values(config.extra_special_tokens ?? {});
  return [...named, ...(config.additional_special_tokens ?? []), ...extra].map(contentOf);
}

/** BERT's tokenizer over these pieces. An added token that is not among them takes the next id. */
function bertTokenizerFile(
  vocab: Record<string, number>,
  config: TokenizerConfig,
  added: AddedToken[],
): TokenizerFile {
  const specials = specialTokens(config);
  const unlisted = new Set(specials).difference(new Set(added.map(({ content }) => content)));
  let nextId = Object.values(vocab).reduce((most, id) => Math.max(most, id), -1) + 1;
  const tokens = [
    ...added.toSorted((a, b) => a.id - b.id),
    ...[...unlisted].map((content) => ({ content, special: true })),
  ].map((token) => ({ ...token, id: Object.hasOwn(vocab, token.content) ? vocab[token.content] : nextId++ }));
  const [unk, sep, , cls] = specials;
  const withId = (special: string): unknown => [
    special,
    tokens.find(({ content }) => content === special)?.id,
  ];
  const file = {
    added_tokens: tokens,
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: config.tokenize_chinese_chars ?? true,
      strip_accents: config.strip_accents ?? null,
      lowercase: config.do_lower_case ?? true,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: withId(cls), sep: withId(sep) },
    decoder: null,
    model: { type: 'WordPiece', unk_token: unk, continuing_subword_prefix: '##', vocab },
  };
  return file;
}

/** Older checkpoints have these in files of their own. */
async function readAddedTokens(
  checkpoint: Checkpoint,
  config: TokenizerConfig,
  file: TokenizerFile | undefined,
): Promise<AddedToken[]> {
  if (config.added_tokens_decoder)
    return Object.entries(config.added_tokens_decoder).map(([id, token]) => ({ ...token, id: Number(id) }));
  const specials = specialTokens(config);
  const listed = Object.entries((await checkpoint.json<Record<string, number>>('added_tokens.json')) ?? {});
  return lastOfEachId([
    ...listed.map(([content, id]) => ({ id, content, special: specials.includes(content) })),
    ...(file?.added_tokens ?? []),
  ]);
}

function lastOfEachId(tokens: AddedToken[]): AddedToken[] {
  return [...new Map(tokens.map((token) => [token.id, token])).values()];
}

async function readVocabulary(checkpoint: Checkpoint): Promise<Record<string, number>> {
  const text = await checkpoint.text('vocab.txt');
  if (!text) throw new UserError(`${checkpoint.name} has neither tokenizer.json nor vocab.txt.`);
  const lines = text.replace(/\n$/, '').split('\n');
  return Object.fromEntries(lines.map((piece, id) => [piece.trimEnd(), id]));
}

export function refusal({ name }: Checkpoint, reason: string): UserError {
  return new UserError(`${name} cannot be the encoder: ${reason}.`);
}

async function applyConfig(
  checkpoint: Checkpoint,
  className: string,
  config: TokenizerConfig,
  file: TokenizerFile | undefined,
): Promise<TokenizerFile> {
  const added = await readAddedTokens(checkpoint, config, file);
  if (BERT_CLASS.test(className)) {
    if (file?.model.merges || Array.isArray(file?.model.vocab))
      throw refusal(
        checkpoint,
        `its tokenizer_class is ${className}, but its tokenizer.json is not WordPiece`,
      );
    const vocab =
      (file?.model.vocab as Record<string, number> | undefined) ?? (await readVocabulary(checkpoint));
    return bertTokenizerFile(vocab, config, added);
  }
  if (![ROBERTA_CLASS, SENTENCEPIECE_CLASS, PLAIN_CLASS].some((known) => known.test(className)))
    throw refusal(
      checkpoint,
      `its tokenizer_class is ${className}, and not BERT's, RoBERTa's, XLM-RoBERTa's or CamemBERT's. If a ` +
        'tokenizer.json does all that this class does, set tokenizer_class to PreTrainedTokenizerFast in a copy',
    );
  if (!file)
    throw refusal(
      checkpoint,
      `its ${className} has no tokenizer.json. Load it with transformers and call save_pretrained()`,
    );
  if (SENTENCEPIECE_CLASS.test(className) && config.add_prefix_space === false)
    throw refusal(checkpoint, `its ${className} has add_prefix_space turned off`);
  const byteLevel = { type: 'ByteLevel', add_prefix_space: config.add_prefix_space ?? false };
  return {
    ...file,
    added_tokens: lastOfEachId([...file.added_tokens, ...added]),
    pre_tokenizer: ROBERTA_CLASS.test(className) ? byteLevel : file.pre_tokenizer,
  };
}

/** The tokenizer that transformers' AutoTokenizer gives for a checkpoint, or else an error. */
export async function readTokenizerFile(checkpoint: Checkpoint): Promise<TokenizerFile> {
  const model = await checkpoint.json<TokenizerConfig & { model_type?: string; vocab_size?: number }>(
    'config.json',
  );
  const file = await checkpoint.json<TokenizerFile>('tokenizer.json');
  const stated = await checkpoint.json<TokenizerConfig>('tokenizer_config.json');
  const config = {
    ...stated,
    ...(!stated?.added_tokens_decoder && (await checkpoint.json<TokenizerConfig>('special_tokens_map.json'))),
  };
  // Given a tokenizer.json alone, transformers would fold the case of a cased model. We follow the file.
  const usual = file && !stated ? 'PreTrainedTokenizerFast' : `${model?.model_type ?? 'bert'}Tokenizer`;
  const whole = await applyConfig(
    checkpoint,
    config.tokenizer_class ?? model?.tokenizer_class ?? usual,
    config,
    file,
  );

  const hasEmbedding = ({ id }: AddedToken): boolean => id < (model?.vocab_size ?? Infinity);
  const stray = whole.added_tokens.find((token) => !token.special && !hasEmbedding(token));
  if (stray)
    throw refusal(
      checkpoint,
      `its added token "${stray.content}" has no embedding. Call resize_token_embeddings() before saving`,
    );
  // CamemBERT, for one, lists a special token that it has no embedding for.
  const usable = whole.added_tokens.filter(
    (token) => hasEmbedding(token) && !(token.special && config.split_special_tokens),
  );
  return { ...whole, added_tokens: usable, keeps_tokens_whole: true };
}
