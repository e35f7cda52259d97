// A recorded graph, loaded into TensorFlow with its variables.
import {
  apply,
  batchThinProducts,
  type Body,
  cast,
  completion,
  dtypes,
  inputsOf,
  lowerPrecision,
  type Outputs,
  placeholder,
  recordGraph,
  separateBiases,
  storeRounded,
  type Tensor,
  tf,
  type Weight,
} from '@birte/graph';
import { type Precision, runtime } from './runtime.ts';
import { Session } from './session.ts';
import { tensorOf, type WeightSource, weightTensor } from './tensors.ts';

export class Program<Feed> {
  readonly #weights: Weight[];
  readonly #outputNames: string[];
  readonly #session: Session<'run' | 'load' | 'save' | 'unload'>;

  /** Only the structure of `example` counts. The program then runs any feed of that structure. */
  constructor(body: Body<Feed>, example: Feed, precision: Precision) {
    const graph = recordGraph(body, example);
    const { nodes, effects, inputs, variables, outputs } = graph;
    const isInference = effects.length === 0;
    (runtime.avx2Only ? separateBiases : batchThinProducts)(nodes);
    if (precision === 'bf16') lowerPrecision(nodes, isInference);
    const rounded = isInference ? storeRounded(graph) : new Set();

    this.#outputNames = Object.keys(outputs);
    const values = variables.map(({ weight }) => placeholder(dtypes.float32, weight.shape));
    const assignments = variables.map(({ handle }, index) => {
      const value = rounded.has(handle)
        ? cast(values[index], dtypes.float32, dtypes.bfloat16)
        : values[index];
      return apply('AssignVariableOp', [handle, value], { dtype: handle.node.attributes.dtype }).node;
    });
    this.#weights = variables.map(({ weight }) => weight);
    this.#session = new Session({
      run: { feeds: inputs, fetches: [completion(effects), ...Object.values(outputs)] },
      load: { feeds: values, fetches: [completion(assignments)] },
      save: { feeds: [], fetches: variables.map(({ read }) => ({ node: read, index: 0 })) },
      unload: {
        feeds: [],
        fetches: [completion(variables.map(({ handle }) => apply('DestroyResourceOp', [handle], {}).node))],
      },
    });
  }

  run(feed: Feed): Outputs {
    const outputs: Outputs = {};
    tf.tidy(() => {
      const [, ...fetched] = this.#session.run('run', inputsOf(feed).map(tensorOf));
      for (const [index, tensor] of fetched.entries())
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

  /** On a CPU these share the variables' memory. Dispose them before the next step, or it copies them all. */
  save(): Map<string, Tensor> {
    return new Map(this.#session.run('save').map((tensor, index) => [this.#weights[index].name, tensor]));
  }

  unload(): void {
    tf.dispose(this.#session.run('unload'));
  }

  [Symbol.dispose](): void {
    this.#session.dispose();
  }
}
