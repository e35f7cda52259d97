import type { Tensor } from '@tensorflow/tfjs-core';
import type { Node } from '../node.ts';
import { isRecording, valueOf } from '../recording/backend.ts';

/**
 * Notes that, in inference, `result` is the larger op `name` of the inputs. It adds nothing to the graph, so a
 * runtime without such an op computes as if there were no note.
 */
export function composite(
  name: string,
  inputs: Tensor[],
  attributes: Node['attributes'],
  result: Tensor,
): Tensor {
  if (isRecording()) valueOf(result).node.composite = { op: name, inputs: inputs.map(valueOf), attributes };
  return result;
}
