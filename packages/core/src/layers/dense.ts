import { addBias, matMul, type Scope, type Tensor } from '@birte/graph';

export interface DenseOptions {
  /** Of the new weights. By default it keeps the outputs as large as the inputs. */
  deviation?: number | null;
  /** The outputs are this many blocks, each with one output for each label. */
  blocks?: number;
}

/** Below this many outputs, rounding the input to bf16 takes longer than the product itself. */
const NARROW = 16;

/** [rows, inputs] to [rows, width]. The weight is [width, inputs], as in PyTorch checkpoints. */
export function dense(
  scope: Scope,
  x: Tensor,
  width: number,
  { deviation, blocks }: DenseOptions = {},
): Tensor {
  const inputs = x.shape[1]!;
  const weight = scope.weight('weight', [width, inputs], { deviation: deviation ?? inputs ** -0.5, blocks });
  return addBias(
    matMul(x, weight, { transposeB: true, fp32: width < NARROW }),
    scope.weight('bias', [width], { constant: 0, blocks }),
  );
}
