// A computation as it runs in inference, loaded into TensorFlow with its variables.
import {
  type Computation,
  inferenceBody,
  inputsOf,
  lowerPrecision,
  type Outputs,
  recordGraph,
  storeRounded,
  tf,
  type Weight,
} from '@birte/graph';
import { suitProcessor } from './device.ts';
import type { Precision } from './runtime.ts';
import { Session } from './session.ts';
import { tensorOf, type WeightSource, weightTensor } from './tensors.ts';
import { loadEntry, unloadEntry } from './variables.ts';

export class Program<Feed> {
  readonly #weights: Weight[];
  readonly #outputNames: string[];
  readonly #session: Session<'run' | 'load' | 'unload'>;

  /** Only the structure of `example` counts. The program then runs any feed of that structure. */
  constructor(computation: Computation<Feed>, example: Feed, precision: Precision) {
    const graph = recordGraph(inferenceBody(computation), example);
    const { nodes, inputs, variables, outputs } = graph;
    suitProcessor(nodes);
    if (precision === 'bf16') lowerPrecision(nodes, true);
    this.#outputNames = Object.keys(outputs);
    this.#weights = variables.map(({ weight }) => weight);
    this.#session = new Session({
      run: { feeds: inputs, fetches: Object.values(outputs) },
      load: loadEntry(variables, storeRounded(graph)),
      unload: unloadEntry(variables),
    });
  }

  run(feed: Feed): Outputs {
    const outputs: Outputs = {};
    tf.tidy(() => {
      for (const [index, tensor] of this.#session.run('run', inputsOf(feed).map(tensorOf)).entries())
        outputs[this.#outputNames[index]] = {
          values: tensor.dataSync<'float32'>(),
          width: tensor.shape.at(-1) ?? 1,
        };
    });
    return outputs;
  }

  load(source: WeightSource): void {
    tf.tidy(
      () =>
        void this.#session.run(
          'load',
          this.#weights.map((weight) => weightTensor(source, weight)),
        ),
    );
  }

  unload(): void {
    tf.dispose(this.#session.run('unload'));
  }

  [Symbol.dispose](): void {
    this.#session.dispose();
  }
}
