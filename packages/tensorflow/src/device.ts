import type { RunSpec } from '@birte/config';
import { batchThinProducts, type Node, separateBiases } from '@birte/graph';
import { loadTensorFlow, type Precision, runtime } from './runtime.ts';

/** Loads TensorFlow as suits the model, and returns the precision that its products will have. */
export async function prepareDevice({ encoder, train }: RunSpec): Promise<Precision> {
  const { precision } = await loadTensorFlow({ smallOps: encoder.name === null });
  return train.precision === 'fp32' ? 'fp32' : precision;
}

/** Rewrites a graph that runs op by op for the kernels of this machine. */
export function suitProcessor(nodes: Node[]): void {
  (runtime.avx2Only ? separateBiases : batchThinProducts)(nodes);
}
