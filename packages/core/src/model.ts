import type { RunSpec } from '@birte/config';
import type { Encoder } from './encoders/encoder.ts';
import type { Vocabulary } from './encoders/family.ts';
import { encoderFamilies } from './encoders/index.ts';
import { models } from './models/index.ts';
import type { Network } from './models/network.ts';
import { type Window, windowsOf } from './text/tokenizer.ts';
import { pieceTokenizer } from './text/word-pieces.ts';
import { wordTokenizer } from './text/word-vocabulary.ts';

export interface Thresholds {
  /** The least probability of an entity's end or a relation, while decoding. */
  threshold: number;
  /** The least score of a triple that is kept. */
  cutoff: number;
}

/** All of a model but its weights. Plain JSON. */
export interface ModelConfig {
  spec: RunSpec;
  relations: string[];
  vocabulary: Vocabulary;
  /** What the encoder's family needs beside the spec. */
  encoderShape: unknown;
  /** Where they were set on dev. They replace `network.threshold`. */
  thresholds?: Thresholds;
}

export interface Model extends ModelConfig, Network {
  encoder: Encoder;
  windowsOf(text: string): Window[];
}

export function buildModel(config: ModelConfig): Model {
  const { spec, relations, vocabulary, encoderShape } = config;
  const tokenizer =
    'words' in vocabulary ? wordTokenizer(vocabulary.words) : pieceTokenizer(vocabulary.pieces);
  const encoder = encoderFamilies[spec.encoder.kind].encoder(spec.encoder, encoderShape, vocabulary);
  return {
    ...config,
    ...models[spec.model].network(spec, encoder, relations.length),
    encoder,
    windowsOf: (text) => windowsOf(text, tokenizer, spec.encoder.maxTokens),
  };
}
