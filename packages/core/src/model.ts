import type { RunSpec } from '@birte/config';
import { bertEncoder, type BertShape } from './encoders/bert.ts';
import { bilstmEncoder } from './encoders/bilstm-encoder.ts';
import type { Encoder } from './encoders/encoder.ts';
import { birte } from './models/birte.ts';
import { birtePredictor } from './models/birte-prediction.ts';
import { birteParts } from './models/birte-training.ts';
import { casrel } from './models/casrel.ts';
import { etlSpan } from './models/etl-span.ts';
import type { Network } from './models/network.ts';
import { type Window, windowsOf } from './text/tokenizer.ts';
import { pieceTokenizer, type TokenizerFile } from './text/word-pieces.ts';
import { RESERVED_IDS, wordTokenizer } from './text/word-vocabulary.ts';

export interface Thresholds {
  /** The least probability of an entity's end or a relation, while decoding. */
  threshold: number;
  /** The least score of a triple that is kept. */
  cutoff: number;
}

/** All of a model but its weights. Plain JSON. */
export interface Blueprint {
  spec: RunSpec;
  relations: string[];
  vocabulary: { words: string[] } | { pieces: TokenizerFile };
  /** Null for a BiLSTM. */
  bert: BertShape | null;
  /** Where they were set on dev. They replace `network.threshold`. */
  thresholds?: Thresholds;
}

export interface Model extends Blueprint, Network {
  encoder: Encoder;
  windowsOf(text: string): Window[];
}

const networks: Record<RunSpec['model'], (spec: RunSpec, encoder: Encoder, relations: number) => Network> = {
  birte(...settings) {
    const model = birte(...settings);
    return { parts: birteParts(model), predictor: (compile) => birtePredictor(model, compile) };
  },
  casrel,
  'etl-span': etlSpan,
};

export function buildModel(blueprint: Blueprint): Model {
  const { spec, relations, vocabulary, bert } = blueprint;
  const tokenizer =
    'words' in vocabulary ? wordTokenizer(vocabulary.words) : pieceTokenizer(vocabulary.pieces);
  const wordCount = 'words' in vocabulary ? vocabulary.words.length : 0;
  const encoder: Encoder = bert
    ? bertEncoder(bert, spec.encoder.dropout)
    : bilstmEncoder(spec.encoder, RESERVED_IDS + wordCount);
  return {
    ...blueprint,
    ...networks[spec.model](spec, encoder, relations.length),
    encoder,
    windowsOf: (text) => windowsOf(text, tokenizer, spec.encoder.maxTokens),
  };
}
