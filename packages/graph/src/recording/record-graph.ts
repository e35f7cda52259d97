// Turns a function of a feed into a graph that serves every feed of that structure.
import type { Tensor } from '@tensorflow/tfjs-core';
import { type Fed, leavesOf, mapFeed, Size } from '../feed.ts';
import { dtypes, type Node, type Value } from '../node.ts';
import { FLOAT, op } from '../ops/op.ts';
import type { Computation } from '../runtime.ts';
import { rootScope, type Weight } from '../scope.ts';
import { record, type Recording, valueOf } from './backend.ts';
import { generalise } from './generalise.ts';
import { asModelCode, lengthOf, sizeValues } from './stand-ins.ts';

/** A tensor that lives on the device from one run to the next. */
export interface Variable {
  handle: Tensor;
  /** As it is when a run starts. */
  value: Tensor;
}

export type Body<Feed> = (feed: Fed<Feed>, variable: (weight: Weight) => Variable) => Record<string, Tensor>;

export interface Graph extends Omit<Recording<never>, 'result'> {
  /** A placeholder for each of `inputsOf(feed)`. */
  inputs: Value[];
  variables: { weight: Weight; handle: Value; read: Node }[];
  outputs: Record<string, Value>;
}

/** Records the body with the given values for the feed's sizes. Its inputs are the fields alone. */
function trace<Feed>(body: Body<Feed>, feed: Feed, lengths: number[]): Graph {
  const { fields, sizes } = leavesOf(feed);
  const size = (axis: number | Size): number =>
    axis instanceof Size ? lengthOf(lengths[sizes.indexOf(axis)], lengths) : axis;
  const { result, ...recording } = record(lengths, () => {
    const fed = fields.map(
      ({ dtype, axes }) =>
        op('Placeholder', [], { dtype: { type: dtypes[dtype] }, shape: { shape: axes.map(size) } })[0],
    );
    const declared = new Map<string, Variable>();
    const variables: Graph['variables'] = [];
    const variable = (weight: Weight): Variable =>
      declared.getOrInsertComputed(weight.name, () => {
        const { name, shape } = weight;
        const [handle] = op('VarHandleOp', [], {
          shared_name: { text: name },
          dtype: FLOAT,
          shape: { shape },
        });
        const [value] = op('ReadVariableOp', [handle], { dtype: FLOAT, _shape: { shape } });
        variables.push({ weight, handle: valueOf(handle), read: valueOf(value).node });
        return { handle, value };
      });
    // Each output passes through an op of its own, so that which tensor it is counts as wiring.
    const outputs = Object.entries(
      body(mapFeed(feed, { field: (field) => fed[fields.indexOf(field)], size }), variable),
    ).map(([name, tensor]) => [name, valueOf(op('Identity', [tensor])[0])] as const);
    return { inputs: fed.map(valueOf), variables, outputs: Object.fromEntries(outputs) };
  });
  return { ...recording, ...result };
}

/** Only the structure of `example` counts. */
export function recordGraph<Feed>(body: Body<Feed>, example: Feed): Graph {
  const count = leavesOf(example).sizes.length;
  const traces = sizeValues(count).map((lengths) => trace(body, example, lengths));
  const sizes = generalise(
    traces.map(({ nodes }) => nodes),
    count,
  );
  return { ...traces[0], inputs: [sizes, ...traces[0].inputs] };
}

/** A computation as it runs in inference: with no dropout, and weights that stay as they are. */
export function inferenceBody<Feed>(computation: Computation<Feed>): Body<Feed> {
  return (feed, variable) =>
    asModelCode(() =>
      computation(
        rootScope((weight) => variable(weight).value, null),
        feed,
      ),
    );
}

/** The weights that a computation asks for. */
export function weightsOf<Feed>(computation: Computation<Feed>, example: Feed): Weight[] {
  const [lengths] = sizeValues(leavesOf(example).sizes.length);
  return trace(inferenceBody(computation), example, lengths).variables.map(({ weight }) => weight);
}
