import type { RunSpec } from '@birte/config';
import type { Runtime } from '@birte/graph';
import { Safetensors } from '@birte/pretrained';
import { prepareDevice } from './device.ts';
import { Inference } from './inference.ts';

/** TensorFlow as the runtime of a trained model, whose weights are in a safetensors file. */
export async function openOnTensorFlow(spec: RunSpec, weightsFile: string): Promise<Runtime> {
  const precision = await prepareDevice(spec);
  const owned = new AsyncDisposableStack();
  const file = owned.use(new Safetensors(weightsFile));
  const { compile } = owned.use(new Inference(precision, file.weight));
  return { compile, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}
