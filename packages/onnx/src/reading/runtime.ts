// An export's graphs as a model's runtime, on either build of ONNX Runtime.
import { type Field, leavesOf, type Outputs, type Runtime, shapeOf, Size } from '@birte/graph';
import { UserError } from '@birte/platform';
import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { INPUT, OUTPUT } from './ports.ts';

type Tensors = typeof Tensor;

function tensorOf(leaf: Field | Size, Tensor: Tensors): Tensor {
  if (leaf instanceof Size) return new Tensor(Int32Array.of(leaf.value), []);
  const Values = leaf.dtype === 'int32' ? Int32Array : Float32Array;
  const values = leaf.values instanceof Values ? leaf.values : new Values(leaf.values);
  return new Tensor(leaf.dtype, values as never, shapeOf(leaf));
}

/** `sessions` are by stage, and become the runtime's to free. `place` names the export in errors. */
export function runtimeOf(sessions: Map<string, InferenceSession>, Tensor: Tensors, place: string): Runtime {
  const misfit = (lack: string): UserError =>
    new UserError(`${place} does not fit this version of birte: ${lack}. Export the model again.`);

  async function run(stage: string, feed: unknown): Promise<Outputs> {
    const session = sessions.get(stage);
    if (!session) throw misfit(`it has no stage ${stage}`);
    const leaves = new Map(
      leavesOf(feed)
        .names.entries()
        .map(([leaf, name]) => [INPUT + name, leaf]),
    );
    const inputs = session.inputNames.map((name) => {
      if (!leaves.has(name)) throw misfit(`its stage ${stage} needs ${name}`);
      return [name, tensorOf(leaves.get(name)!, Tensor)];
    });
    const outputs = Object.entries(await session.run(Object.fromEntries(inputs)));
    return Object.fromEntries(
      outputs.map(([name, { data, dims }]) => [
        name.slice(OUTPUT.length),
        { values: data as Float32Array, width: dims.at(-1) ?? 1 },
      ]),
    );
  }

  return {
    compile: (stage) => (feed) => run(stage, feed),
    async [Symbol.asyncDispose]() {
      for (const session of sessions.values()) await session.release();
      sessions.clear();
    },
  };
}
