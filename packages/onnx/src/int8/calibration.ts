// What each product's input looks like on real text. The graphs give it as further outputs.
import type { Compile, Outputs } from '@birte/graph';
import { type Arithmetic, exact } from '../lowering/arithmetic.ts';
import { types } from '../lowering/protobuf.ts';
import { OUTPUT } from '../reading/ports.ts';

/** Of each input channel. */
export interface Observed {
  least: Float32Array;
  most: Float32Array;
  mean: Float32Array;
  /** The mean of the squares. */
  power: Float32Array;
}

const PREFIX = 'observed ';

export const observing: Arithmetic = {
  ...exact,
  product(onnx, x, product) {
    const overRows = (op: string, of = x): string => onnx.add(op, [of, onnx.lengths([0])]);
    const rows = [
      ...['ReduceMin', 'ReduceMax', 'ReduceMean'].map((op) => overRows(op)),
      overRows('ReduceMean', onnx.add('Mul', [x, x])),
    ];
    onnx.output(onnx.add('Concat', rows, { axis: 0 }), {
      // A weight may be in several products.
      name: `${OUTPUT}${PREFIX}${onnx.graph.outputs.length} ${product.name}`,
      type: types.float32,
      shape: [rows.length, product.shape[1]],
    });
    return exact.product(onnx, x, product);
  },
};

/** Gathers what graphs lowered with `observing` give, by product. */
export class Calibration {
  readonly observed = new Map<string, Observed>();
  readonly #batches = new Map<string, number>();

  watch(compile: Compile): Compile {
    return (stage, computation) => {
      const run = compile(stage, computation);
      return async (feed) => this.#note(await run(feed));
    };
  }

  #note(outputs: Outputs): Outputs {
    for (const [key, { values, width }] of Object.entries(outputs)) {
      if (!key.startsWith(PREFIX)) continue;
      const name = key.split(' ').at(-1)!;
      const [least, most, mean, power] = [0, 1, 2, 3].map((row) =>
        values.slice(row * width, (row + 1) * width),
      );
      const all = this.observed.getOrInsert(name, { least, most, mean, power });
      const batches = (this.#batches.get(name) ?? 0) + 1;
      this.#batches.set(name, batches);
      for (let channel = 0; channel < width; channel++) {
        all.least[channel] = Math.min(all.least[channel], least[channel]);
        all.most[channel] = Math.max(all.most[channel], most[channel]);
        all.mean[channel] += (mean[channel] - all.mean[channel]) / batches;
        all.power[channel] += (power[channel] - all.power[channel]) / batches;
      }
    }
    return outputs;
  }
}
