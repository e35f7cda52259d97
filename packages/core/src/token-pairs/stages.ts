// The graphs that a model of token pairs predicts with.
import type { Compile, Fed, Field, Scope, Tensor } from '@birte/graph';
import { type Encoder, type Sentences, sentencesOf } from '../encoders/encoder.ts';
import type { EncodedBatch } from '../models/network.ts';
import { carried, chunksOf } from '../rows.ts';
import type { Window } from '../text/tokenizer.ts';
import { type Cell, type Projected, type TokenPairs, tokenPairsOf } from './layer.ts';

/** Bounds the memory of a stage, whose pairs grow as the square of a window. */
const PAIRS_AT_ONCE = 4096;

/** The first stage of a model of token pairs. */
export function pairEncoder(
  compile: Compile,
  encoder: Encoder,
  encode: (scope: Scope, sentences: Fed<Sentences>) => Projected & { states: Tensor },
): (windows: Window[]) => Promise<EncodedBatch> {
  const run = compile<Sentences>('encoder', (scope, sentences) => ({ ...encode(scope, sentences) }));
  return async (windows) => {
    const batch = sentencesOf(encoder, windows);
    return { ...batch, outputs: await run(batch.sentences) };
  };
}

/** A later stage, which calls `read` with the logits of each cell. */
export function pairStage(
  compile: Compile,
  name: string,
  logitsOf: (scope: Scope, projected: Projected, pairs: Fed<TokenPairs>) => Tensor,
): (batch: EncodedBatch, cells: Cell[], read: (cell: Cell, logits: Float32Array) => void) => Promise<void> {
  const run = compile<{ projected: Projected<Field>; pairs: TokenPairs }>(
    name,
    (scope, { projected, pairs }) => ({
      logits: logitsOf(scope, projected, pairs),
    }),
  );
  return async ({ rows, outputs }, cells, read) => {
    const projected = {
      first: carried(outputs.first, rows.size),
      second: carried(outputs.second, rows.size),
    };
    for (const chunk of chunksOf(cells, PAIRS_AT_ONCE, () => 1)) {
      const { values, width } = (await run({ projected, pairs: tokenPairsOf(rows, chunk).pairs })).logits;
      chunk.forEach((cell, index) => read(cell, values.subarray(index * width, (index + 1) * width)));
    }
  };
}
