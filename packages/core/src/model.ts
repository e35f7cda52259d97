import type { RunSpec } from '@birte/ablations';
import { type BertShape, bertEncoder } from './encoders/bert';
import { bilstmEncoder } from './encoders/bilstm-encoder';
import type { Encoder } from './encoders/encoder';
import { birte } from './models/birte';
import { birtePredictor } from './models/birte-prediction';
import { birteParts } from './models/birte-training';
import { casrel } from './models/casrel';
import { etlSpan } from './models/etl-span';
import type { Network } from './models/network';
import { type Window, windowsOf } from './text/tokenizer';
import { pieceTokenizer, type TokenizerFile } from './text/word-pieces';
import { RESERVED_IDS, wordTokenizer } from './text/word-vocabulary';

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
