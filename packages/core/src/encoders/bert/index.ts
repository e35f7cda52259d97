import type { EncoderSpec } from '@birte/config';
import { UserError } from '@birte/platform';
import { readTokenizerFile } from '../../text/tokenizer-file.ts';
import { RESERVED_IDS, wordsOf } from '../../text/word-vocabulary.ts';
import type { EncoderFamily } from '../family.ts';
import { pretrainedWeights, readBertShape } from './checkpoint.ts';
import { bertEncoder, type BertShape } from './network.ts';

function smallBert({ width, layers, maxTokens }: EncoderSpec, words: number): BertShape {
  const heads = width % 32 === 0 ? width / 32 : 1;
  return {
    vocabulary: RESERVED_IDS + words,
    width,
    layers,
    heads,
    intermediate: 4 * width,
    positions: maxTokens,
    firstPosition: 0,
    tokenTypes: 0,
    epsilon: 1e-12,
  };
}

export const bert: EncoderFamily<BertShape> = {
  ignores: ({ name }) => [
    'encoder.embedding',
    'encoder.glove',
    'encoder.characterFilters',
    ...(name === null ? ['encoder.keptLayers'] : ['encoder.layers', 'encoder.width', 'encoder.wordDropout']),
  ],
  faults: ({ name, pretrained }) => [[pretrained && name === null, 'A pretrained BERT needs encoder.name.']],

  async start(spec, sources) {
    if (spec.name === null) {
      const words = wordsOf(sources.trainingTexts, sources.knownWords);
      return { vocabulary: { words }, shape: smallBert(spec, words.length) };
    }
    const checkpoint = sources.checkpoint(spec.name);
    const whole = await readBertShape(checkpoint);
    const positions = whole.positions - whole.firstPosition;
    if (spec.maxTokens > positions)
      throw new UserError(
        `${spec.name} reads ${positions} tokens at most. Use --set encoder.maxTokens=${positions}.`,
      );
    return {
      vocabulary: { pieces: await readTokenizerFile(checkpoint) },
      shape: { ...whole, layers: Math.min(whole.layers, spec.keptLayers ?? Infinity) },
      pretrained: spec.pretrained ? await pretrainedWeights(checkpoint) : undefined,
    };
  },

  encoder: (spec, shape) => bertEncoder(shape, spec.dropout),
};
