import type { RunSpec } from '@birte/config';
import type { Encoder } from './encoders/encoder.ts';
import type { Vocabulary } from './encoders/family.ts';
import { encoderFamilies } from './encoders/index.ts';
import type { Span } from '@birte/datasets';
import { entityTypeHead } from './models/entity-types.ts';
import { withHead } from './models/heads.ts';
import { models } from './models/index.ts';
import type { Network } from './models/network.ts';
import { breakHead } from './models/text-breaks.ts';
import { type Window, windowsOf } from './text/tokenizer.ts';
import { pieceTokenizer } from './text/word-pieces.ts';
import { wordTokenizer } from './text/word-vocabulary.ts';

export interface Thresholds {
  /** The least probability of an entity's end or a relation, while decoding. */
  threshold: number;
  /** The least score of a triple that is kept. */
  cutoff: number;
}

/** What the training data showed of how the model should read a document. */
export interface Reading {
  /** The most sentences that nearly all of its triples span. */
  sentences: number;
  /** A code such as `en`, for finding sentences. */
  language: string;
  /** Whether a mention is ever related to itself. */
  selfRelations: boolean;
  /** The model finds where a text ends with no full stop, as many of its training texts did. */
  findsBreaks?: boolean;
}

/** All of a model but its weights. Plain JSON. */
export interface ModelConfig {
  spec: RunSpec;
  relations: string[];
  /** Empty where the data had none. */
  entityTypes: string[];
  /** Each subject type, relation and object type that the training data has together. Null is no type. */
  signatures: [string | null, string, string | null][];
  reading: Reading;
  /** Texts of a public dataset that the model gets right. A user's texts are never kept. */
  examples: string[];
  vocabulary: Vocabulary;
  /** What the encoder's family needs beside the spec. */
  encoderShape: unknown;
  /** Where they were set on dev. They replace `network.threshold`. */
  thresholds?: Thresholds;
}

export interface Model extends ModelConfig, Network {
  /** What it was built from. */
  config: ModelConfig;
  encoder: Encoder;
  windowsOf(text: string, sentences?: Span[]): Window[];
}

export function buildModel(config: ModelConfig): Model {
  const { spec, relations, entityTypes, vocabulary, encoderShape } = config;
  const tokenizer =
    'words' in vocabulary ? wordTokenizer(vocabulary.words) : pieceTokenizer(vocabulary.pieces);
  const encoder = encoderFamilies[spec.encoder.kind].encoder(spec.encoder, encoderShape, vocabulary);
  let network = models[spec.model].network(spec, encoder, relations.length);
  if (entityTypes.length > 0) network = withHead(network, entityTypeHead(spec, entityTypes.length));
  if (config.reading.findsBreaks) network = withHead(network, breakHead(spec));
  return {
    ...config,
    ...network,
    config,
    encoder,
    windowsOf: (text, sentences) => windowsOf(text, tokenizer, spec.encoder.maxTokens, sentences),
  };
}
