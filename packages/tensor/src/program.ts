// Turns a function of a feed into a loaded graph. compile.ts and compile-training.ts build on this.
import type { Tensor } from '@tensorflow/tfjs-core';
import { type Fed, ints, leavesOf, mapFeed, Size, tensorOf } from './feed.ts';
import { generalise, standIns } from './graph/generalise.ts';
import { lowerPrecision } from './graph/lower-precision.ts';
import {
  apply,
  cast,
  completion,
  dtypes,
  type Node,
  placeholder,
  reachable,
  type Value,
} from './graph/node.ts';
import { record, type Recording } from './graph/record.ts';
import { Session } from './graph/session.ts';
import { FLOAT, op } from './ops/op.ts';
import { type Precision, tf } from './runtime.ts';
import type { Weight, WeightSource } from './scope.ts';

/** A tensor that lives on the device from one run to the next. */
export interface Variable {
  handle: Tensor;
  /** As it is when a run starts. */
  value: Tensor;
}

export type Body<Feed> = (feed: Fed<Feed>, variable: (weight: Weight) => Variable) => Tensor[];

interface Traced {
  fields: Value[];
  variables: { weight: Weight; handle: Value; read: Node }[];
  outputs: Value[];
}

/** Records the body with the given stand-ins for the feed's sizes. */
export function trace<Feed>(body: Body<Feed>, feed: Feed, lengths: number[]): Recording<Traced> {
  const { fields, sizes } = leavesOf(feed);
  const size = (axis: number | Size): number => (axis instanceof Size ? lengths[sizes.indexOf(axis)] : axis);
  return record((valueOf) => {
    const fed = fields.map(
      ({ dtype, axes }) =>
        op('Placeholder', [], { dtype: { type: dtypes[dtype] }, shape: { shape: axes.map(size) } })[0],
    );
    const declared = new Map<string, Variable>();
    const variables: Traced['variables'] = [];
    const variable = (weight: Weight): Variable => {
      const { name, shape } = weight;
      if (!declared.has(name)) {
        const [handle] = op('VarHandleOp', [], {
          shared_name: { text: name },
          dtype: FLOAT,
          shape: { shape },
        });
        const [value] = op('ReadVariableOp', [handle], { dtype: FLOAT, _shape: { shape } });
        declared.set(name, { handle, value });
        variables.push({ weight, handle: valueOf(handle), read: valueOf(value).node });
      }
      return declared.get(name)!;
    };
    const outputs = body(mapFeed(feed, { field: (field) => fed[fields.indexOf(field)], size }), variable);
    return { fields: fed.map(valueOf), variables, outputs: outputs.map(valueOf) };
  });
}

/** Stores in bf16 the variables that are only ever rounded to it. Returns their handles. */
function storeRounded(variables: Traced['variables'], outputs: Value[]): Set<Value> {
  const readers = new Map<Node, Node[]>(variables.map(({ read }) => [read, []]));
  for (const node of reachable(outputs)) for (const input of node.inputs) readers.get(input.node)?.push(node);
  const rounded = variables.filter(
    ({ read }) => readers.get(read)!.length === 1 && readers.get(read)![0].op === 'Cast',
  );
  for (const { handle, read } of rounded) {
    handle.node.attributes.dtype = read.attributes.dtype = { type: dtypes.bfloat16 };
    Object.assign(readers.get(read)![0], read);
  }
  return new Set(rounded.map(({ handle }) => handle));
}

/** A session refuses to fetch what it was fed. */
function fetchable(output: Value): Value {
  return output.node.op === 'Placeholder'
    ? apply('Identity', [output], { T: output.node.attributes.dtype })
    : output;
}

export class Program<Feed> {
  readonly #weights: Weight[];
  readonly #session: Session<'run' | 'load' | 'save' | 'unload'>;

  /** Only the structure of `example` counts. The program then runs any feed of that structure. */
  constructor(body: Body<Feed>, example: Feed, precision: Precision) {
    const count = leavesOf(example).sizes.length;
    const [{ nodes, effects, result }, twin] = standIns(count).map((lengths) =>
      trace(body, example, lengths),
    );
    const { fields, variables, outputs } = result;
    const sizes = generalise(nodes, twin.nodes, count);
    const isInference = effects.length === 0;
    if (precision === 'bf16') lowerPrecision(nodes, isInference);
    const rounded = isInference ? storeRounded(variables, outputs) : new Set();

    const values = variables.map(({ weight }) => placeholder(dtypes.float32, weight.shape));
    const assignments = variables.map(({ handle }, index) => {
      const value = rounded.has(handle)
        ? cast(values[index], dtypes.float32, dtypes.bfloat16)
        : values[index];
      return apply('AssignVariableOp', [handle, value], { dtype: handle.node.attributes.dtype }).node;
    });
    this.#weights = variables.map(({ weight }) => weight);
    this.#session = new Session({
      run: { feeds: [sizes, ...fields], fetches: [completion(effects), ...outputs.map(fetchable)] },
      load: { feeds: values, fetches: [completion(assignments)] },
      save: { feeds: [], fetches: variables.map(({ read }) => ({ node: read, index: 0 })) },
      unload: {
        feeds: [],
        fetches: [completion(variables.map(({ handle }) => apply('DestroyResourceOp', [handle], {}).node))],
      },
    });
  }

  run(feed: Feed): Tensor[] {
    const { fields, sizes } = leavesOf(feed);
    const inputs = [
      ints(
        sizes.map(({ value }) => value),
        sizes.length,
      ),
      ...fields,
    ];
    return tf.tidy(() => this.#session.run('run', inputs.map(tensorOf)).slice(1));
  }

  load(source: WeightSource): void {
    tf.tidy(() => void this.#session.run('load', this.#weights.map(source)));
  }

  /** On a CPU these share the variables' memory. Dispose them before the next step, or it copies them all. */
  save(): Map<string, Tensor> {
    return new Map(this.#session.run('save').map((tensor, index) => [this.#weights[index].name, tensor]));
  }

  unload(): void {
    tf.dispose(this.#session.run('unload'));
  }

  dispose(): void {
    this.#session.dispose();
  }
}
