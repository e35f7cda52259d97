// These record on tfjs's core alone: no native code is loaded.
import * as tfjs from '@tensorflow/tfjs-core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { constantOf, fill, floats, inferenceBody, matMul, recordGraph, Size, tf, useTfjs } from '../index.ts';

useTfjs(tfjs);

const graphOf = (computation, feed) => recordGraph(inferenceBody(computation), feed);

/** The length that a graph fills a vector to, given these sizes. */
function compiledLength(lengthOf, sizes) {
  const { outputs } = graphOf(
    (_, fed) => ({ y: fill([lengthOf(fed)], 0) }),
    sizes.map((value) => new Size(value)),
  );
  const evaluate = ({ node, index }) => {
    if (node.op === 'Unpack') return sizes[index];
    if (node.op === 'Const') return constantOf(node).values[0];
    const inputs = node.inputs.map(evaluate);
    return node.op === 'Mul' ? inputs[0] * inputs[1] : inputs[0];
  };
  return evaluate(outputs.y);
}

const operations = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.floor(a / b),
  '%': (a, b) => a % b,
  min: Math.min,
  max: Math.max,
};
const valueOf = (expression, sizes) =>
  Array.isArray(expression)
    ? operations[expression[0]](valueOf(expression[1], sizes), valueOf(expression[2], sizes))
    : (sizes['abc'.indexOf(expression)] ?? expression);
const expressions = (depth) => {
  const leaf = fc.oneof(fc.constantFrom('a', 'b', 'c'), fc.integer({ min: 1, max: 64 }));
  if (depth === 0) return leaf;
  const part = expressions(depth - 1);
  return fc.oneof(leaf, {
    weight: 3,
    arbitrary: fc.tuple(fc.constantFrom(...Object.keys(operations)), part, part),
  });
};
const size = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9000 }));
const threeSizes = fc.tuple(size, size, size);

test('any arithmetic on sizes is right or refused', async () => {
  const property = fc.property(expressions(3), threeSizes, (expression, sizes) => {
    let length;
    try {
      length = compiledLength((fed) => valueOf(expression, fed), sizes);
    } catch (error) {
      expect(error.message).toMatch('cannot compute with a size');
      return;
    }
    expect(length).toBe(valueOf(expression, sizes));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a size may be passed on, and a reshape gives a product of sizes', async () => {
  const property = fc.property(threeSizes, fc.integer({ min: 1, max: 64 }), (sizes, fixed) => {
    const merged = (fed) => tf.reshape(fill([fed[0], fixed, fed[2]], 0), [-1]).shape[0];
    expect(compiledLength((fed) => fed[1], sizes)).toBe(sizes[1]);
    expect(compiledLength(merged, sizes)).toBe(sizes[0] * fixed * sizes[2]);
    expect(() => compiledLength((fed) => merged(fed) - 1, sizes)).toThrow('cannot compute with a size');
  });
  await fc.assert(property, { seed: 1 });
});

test.for([
  ['b - 1', ([, b]) => b - 1],
  ['|c - b|', ([, b, c]) => Math.abs(c - b)],
  ['a floor', ([a]) => Math.max(a, 2)],
  ['a ceiling', ([a]) => Math.min(a, 8192)],
  ['a remainder', ([a]) => a % 2],
  ['the median', (sizes) => sizes.toSorted((a, b) => a - b)[1]],
])('refuses %s', ([, lengthOf]) => {
  expect(() => compiledLength(lengthOf, [10, 50, 90])).toThrow('cannot compute with a size');
});

test.for([
  ['a size as a value', (x) => tf.div(x, x.shape[0]), "but got 'Length'"],
  ['a branch on a size', (x) => (x.shape[0] > 2 ? tf.neg(x) : x), 'or compare it'],
  ['a choice of tensor by a size', (x) => [x, tf.neg(x)][Number(x.shape[0] === 1)], 'same ops'],
  [
    'a sum of sizes, made by an op',
    (x) => fill(tf.concat([x, tf.tensor1d([0])]).shape, 0),
    'product of sizes',
  ],
  ['reading a value', (x) => tf.scalar(x.dataSync()[0]), 'cannot read'],
  ['an op that it does not know', (x) => tf.cos(x), "'Cos' not registered"],
])('refuses %s, which would freeze into the graph', ([, body, message]) => {
  expect(() => graphOf((_, { x }) => ({ y: body(x) }), { x: floats([1, 2], new Size(2)) })).toThrow(message);
});

test('a weight knows its group, and an output its shape', () => {
  const { variables, outputs } = graphOf(
    (scope, { x }) => ({
      y: matMul(x, scope.in('a').in('b', 'encoder').in(0).weight('w', [2, 3], { constant: 0 })),
    }),
    { x: floats([1, 2], new Size(1), 2) },
  );
  expect(variables[0].weight).toMatchObject({ name: 'a.b.0.w', group: 'encoder', nameInGroup: '0.w' });
  expect(outputs.y.node.outputs[0].shape).toEqual([-1, 3]);
});
