// BERT over packed rows. Only attention sees a padded grid. Weights have Hugging Face's names.
import {
  composite,
  type Fed,
  type Field,
  floats,
  gather,
  gelu,
  ints,
  layerNorm,
  matMul,
  type Scope,
  Size,
  softmax,
  type Tensor,
  tf,
} from '@birte/graph';
import { dense } from '../../layers/dense.ts';
import { embed, embedTokens } from '../../layers/embedding.ts';
import { intPerRow, longest, type Rows } from '../../rows.ts';
import type { Encoder } from '../encoder.ts';

export interface BertShape {
  vocabulary: number;
  width: number;
  layers: number;
  heads: number;
  intermediate: number;
  positions: number;
  /** RoBERTa counts positions from 2. */
  firstPosition: number;
  /** DistilBERT has none. */
  tokenTypes: number;
  epsilon: number;
}

const deviation = 0.02;

/** The ways between packed rows, split into heads, and the grid [sentences, heads, length]. */
interface Grid {
  toGrid: Field;
  toRows: Field;
  /** Added to the attention scores: far below zero at padding. */
  mask: Field;
}

function gridOf(rows: Rows, heads: number): Grid {
  const [sentences, length] = [rows.lengths.length, longest(rows.lengths)].map(
    (needed) => new Size(rows.room(needed)),
  );
  const toGrid = new Int32Array(sentences.value * heads * length.value);
  const toRows = new Int32Array(rows.size.value * heads);
  const mask = new Float32Array(sentences.value * length.value).fill(-1e9);
  rows.lengths.forEach((own, sentence) => {
    mask.fill(0, sentence * length.value, sentence * length.value + own);
    for (let head = 0; head < heads; head++) {
      for (let position = 0; position < own; position++) {
        const cell = (sentence * heads + head) * length.value + position;
        toGrid[cell] = (rows.offsets[sentence] + position) * heads + head;
        toRows[toGrid[cell]] = cell;
      }
    }
  });
  return {
    toGrid: ints(toGrid, sentences, heads, length),
    toRows: ints(toRows, rows.size, heads),
    mask: floats(mask, sentences, 1, 1, length),
  };
}

export function bertEncoder(shape: BertShape, dropout: number): Encoder<{ positions: Field; grid: Grid }> {
  const { width, heads } = shape;
  const headWidth = width / heads;

  const normalise = (scope: Scope, x: Tensor): Tensor =>
    layerNorm(
      x,
      scope.weight('LayerNorm.weight', [width], { constant: 1 }),
      scope.weight('LayerNorm.bias', [width], { constant: 0 }),
      shape.epsilon,
    );

  const addAndNormalise = (scope: Scope, residual: Tensor, x: Tensor): Tensor =>
    normalise(
      scope,
      tf.add(scope.dropout(dense(scope.in('dense'), x, width, { deviation }), dropout), residual),
    );

  function attend(scope: Scope, x: Tensor, { toGrid, toRows, mask }: Fed<Grid>): Tensor {
    const projected = ['query', 'key', 'value'].map((name) => dense(scope.in(name), x, width, { deviation }));
    // Each is [sentences, heads, length, head width].
    const [query, key, value] = projected.map((rows) => gather(tf.reshape(rows, [-1, headWidth]), toGrid));
    const attention = softmax(matMul(query, key, { transposeB: true }), headWidth ** -0.5, mask);
    const mixed = matMul(scope.dropout(attention, dropout), value);
    const attended = tf.reshape(gather(tf.reshape(mixed, [-1, headWidth]), toRows), [-1, width]);
    return composite('Attention', [...projected, toGrid, toRows, mask], { heads: { int: heads } }, attended);
  }

  function embeddings(scope: Scope, ids: Tensor, positions: Tensor): Tensor {
    const words = embedTokens(scope.in('word_embeddings'), ids, [shape.vocabulary, width], deviation);
    const sum = tf.add(
      words,
      embed(scope.in('position_embeddings'), positions, [shape.positions, width], deviation),
    );
    if (shape.tokenTypes === 0) return sum;
    return tf.add(
      sum,
      embed(scope.in('token_type_embeddings'), tf.scalar(0, 'int32'), [shape.tokenTypes, width], deviation),
    );
  }

  return {
    width,
    feed: (_, rows) => ({
      positions: intPerRow(rows, (_, position) => shape.firstPosition + position),
      grid: gridOf(rows, heads),
    }),
    encode(scope, { ids, own: { positions, grid } }) {
      let x = scope.dropout(
        normalise(scope.in('embeddings'), embeddings(scope.in('embeddings'), ids, positions)),
        dropout,
      );
      for (let index = 0; index < shape.layers; index++) {
        const layer = scope.in('encoder.layer').in(index);
        x = addAndNormalise(layer.in('attention.output'), x, attend(layer.in('attention.self'), x, grid));
        x = addAndNormalise(
          layer.in('output'),
          x,
          gelu(dense(layer.in('intermediate.dense'), x, shape.intermediate, { deviation })),
        );
      }
      return x;
    },
    pool: (scope, cls) => tf.tanh(dense(scope.in('pooler.dense'), cls, width, { deviation })),
  };
}
