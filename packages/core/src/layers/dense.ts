import { addBias, matMul, type Scope, type Tensor } from '@birte/tensor';

export interface DenseOptions {
  /** Of the new weights. By default it keeps the outputs as large as the inputs. */
  deviation?: number | null;
}

/** Below this many outputs, rounding the input to bf16 takes longer than the product itself. */
const NARROW = 16;

/** [width, inputs], as in PyTorch checkpoints. */
export function denseWeight(scope: Scope, x: Tensor, width: number, deviation?: number | null): Tensor {
  const inputs = x.shape[1]!;
  return scope.weight('weight', [width, inputs], { deviation: deviation ?? inputs ** -0.5 });
}

/** [rows, inputs] to [rows, width]. */
export function dense(scope: Scope, x: Tensor, width: number, { deviation }: DenseOptions = {}): Tensor {
  const weight = denseWeight(scope, x, width, deviation);
  return addBias(
    matMul(x, weight, { transposeB: true, fp32: width < NARROW }),
    scope.weight('bias', [width], { constant: 0 }),
  );
}
