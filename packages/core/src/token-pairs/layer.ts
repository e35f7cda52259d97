// A vector for each pair of a sentence's tokens.
import { type Fed, type Field, gather, matMul, type Scope, type Size, type Tensor, tf } from '@birte/graph';
import { dense } from '../layers/dense.ts';
import { intList, roomFor, type Rows } from '../rows.ts';
import type { Window } from '../text/tokenizer.ts';

/** Two positions in a window. */
export type Positions = [first: number, second: number];

export interface Cell {
  sentence: number;
  positions: Positions;
}

/** The rows of each pair's tokens. */
export interface TokenPairs {
  first: Field;
  second: Field;
}

/** W [h_i; h_j] + b is a sum of two terms, so each token is projected once for either place. */
export interface Projected<Matrix = Tensor> {
  first: Matrix;
  second: Matrix;
}

export function tokenPairsOf(rows: Rows, cells: Cell[]): { size: Size; pairs: TokenPairs } {
  const size = roomFor(cells.length, rows.room);
  const [first, second] = [0, 1].map((place) =>
    intList(
      cells.map(({ sentence, positions }) => rows.offsets[sentence] + positions[place]),
      size,
    ),
  );
  return { size, pairs: { first, second } };
}

/** [rows, the encoder's width] to two of [rows, width]. */
export function project(scope: Scope, states: Tensor, width: number, given: number | null): Projected {
  const inputs = states.shape[1]!;
  const deviation = given ?? (2 * inputs) ** -0.5;
  return {
    first: dense(scope.in('pair.first'), states, width, { deviation }),
    second: matMul(states, scope.weight('pair.second.weight', [width, inputs], { deviation }), {
      transposeB: true,
    }),
  };
}

/** [pairs, width], before the activation. */
export function pairSums({ first, second }: Projected, pairs: Fed<TokenPairs>): Tensor {
  return tf.add(gather(first, pairs.first), gather(second, pairs.second));
}

export const positionsOf = ({ tokens }: Window): number[] => tokens.map((_, index) => index + 1);

export function everyPair(positions: number[]): Positions[] {
  return positions.flatMap((first) => positions.map((second): Positions => [first, second]));
}

export const keyOf = ([first, second]: Positions): number => first * 2 ** 13 + second;
export const distinctPairs = (pairs: Positions[]): Positions[] => [
  ...new Map(pairs.map((pair) => [keyOf(pair), pair])).values(),
];

export function cellsOf(bySentence: Positions[][]): Cell[] {
  return bySentence.flatMap((pairs, sentence) => pairs.map((positions) => ({ sentence, positions })));
}
