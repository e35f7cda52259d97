import type { RunSpec } from '@birte/config';
import { loadTensorFlow, type Precision } from './runtime.ts';

/** Loads TensorFlow as suits the model, and returns the precision that its products will have. */
export async function prepareDevice({ encoder, train }: RunSpec): Promise<Precision> {
  const { precision } = await loadTensorFlow({ smallOps: encoder.name === null });
  return train.precision === 'fp32' ? 'fp32' : precision;
}
