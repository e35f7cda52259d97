import type { EncoderSpec, Fault } from '@birte/config';
import type { Weight } from '@birte/graph';
import type { TokenizerFile } from '../text/tokenizer-file.ts';
import type { Encoder } from './encoder.ts';

export type Vocabulary = { words: string[] } | { pieces: TokenizerFile };

/** A pretrained checkpoint's files. Each gives nothing for a file that the checkpoint lacks. */
export interface Checkpoint {
  name: string;
  text(file: string): Promise<string | undefined>;
  json<Content>(file: string): Promise<Content | undefined>;
  weights(): Promise<{ names: string[]; read(name: string, shape: number[]): Float32Array }>;
}

/** What a new encoder may start from. Training does the reading, so core touches no file. */
export interface EncoderSources {
  /** The words that come first in a vocabulary of words: those of the model that training goes on from. */
  knownWords: string[];
  trainingTexts: string[];
  heldOutTexts: string[];
  checkpoint(name: string): Checkpoint;
  wordVectors(file: string, words: string[], width: number): Promise<Map<string, ArrayLike<number>>>;
}

export interface EncoderStart<Shape> {
  vocabulary: Vocabulary;
  /** What the settings alone do not say of its layers. Plain JSON, saved with the model. */
  shape: Shape;
  /** A weight's first values, or nothing for one that starts at random. `random` gives those random values. */
  pretrained?(weight: Weight, random: () => Float32Array): Float32Array | undefined;
}

export interface EncoderFamily<Shape = unknown> {
  /** The encoder settings that it does not read. */
  ignores(spec: EncoderSpec): string[];
  faults(spec: EncoderSpec): Fault[];
  start(spec: EncoderSpec, sources: EncoderSources): Promise<EncoderStart<Shape>>;
  encoder(spec: EncoderSpec, shape: Shape, vocabulary: Vocabulary): Encoder;
}
