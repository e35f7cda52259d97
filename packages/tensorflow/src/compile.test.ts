import {
  addBias,
  floats,
  gather,
  gelu,
  ints,
  layerNorm,
  lstm,
  matMul,
  maxByGroup,
  oneOfTwoCrossEntropy,
  packFeed,
  relu,
  sigmoidCrossEntropy,
  Size,
  softmax,
  softmaxCrossEntropy,
  tf,
} from '@birte/graph';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { freshWeights, graphWatchers, Inference, loadTensorFlow, runtime, TrainingStep } from './index.ts';
import { eagerGradients, eagerly, largestGap } from './testing/eager.ts';

beforeAll(() => loadTensorFlow({ smallOps: true }));

const waves = (length) => Array.from({ length }, (_, index) => Math.sin(1 + 7 * index));
const normal = { deviation: 0.5 };

function compiled(computation, precision = 'fp32') {
  const inference = new Inference(precision);
  inference.useWeights(freshWeights(1));
  return inference.compile('test', computation);
}

describe('a compiled function', () => {
  const computation = (scope, { x }) => {
    const [sequences, length] = x.shape;
    const rows = matMul(tf.reshape(x, [-1, 6]), scope.weight('w', [6, 30], normal));
    return { y: tf.reshape(rows, [length, -1, sequences, 5]) };
  };
  const feedOf = (sequences, length) => ({
    x: floats(waves(sequences * length * 6), new Size(sequences), new Size(length), 6),
  });

  test('is one graph for all sizes, and equals the eager function', async () => {
    let graphs = 0;
    const count = () => graphs++;
    graphWatchers.add(count);
    const run = compiled(computation);
    await fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 40 }),
        fc.integer({ min: 1, max: 40 }),
        async (sequences, length) => {
          const { y } = await run(feedOf(sequences, length));
          const expected = await eagerly(freshWeights(1))('test', computation)(feedOf(sequences, length));
          expect([y.values.length, y.width]).toEqual([length * 2 * 3 * sequences * 5, 5]);
          expect(largestGap(y.values, expected.y.values)).toBeLessThan(1e-5);
        },
      ),
      { seed: 1, numRuns: 30 },
    );
    graphWatchers.delete(count);
    expect(graphs).toBe(1);
  });

  test('rounds its products in bf16', async (context) => {
    context.skip(runtime.precision !== 'bf16', 'this processor has no bf16');
    const valuesIn = async (precision) => (await compiled(computation, precision)(feedOf(3, 4))).y.values;
    const [low, high] = [await valuesIn('bf16'), await valuesIn('fp32')];
    expect(largestGap(low, high)).toBeGreaterThan(1e-5);
    expect(largestGap(low, high)).toBeLessThan(0.03);
  });
});

describe('a gradient written by hand matches finite differences', () => {
  const total = (y) =>
    sigmoidCrossEntropy(tf.reshape(y, [-1, 1]), tf.fill([y.size, 1], 1), tf.tensor1d(waves(y.size)));
  const oneHot = () => tf.tensor2d([1, 0, 0, 0, 0, 1], [2, 3]);
  test.each([
    ['matMul', (w) => matMul(w('a', 2, 3), w('b', 3, 2))],
    [
      'matMul, transposed',
      (w) => matMul(w('a', 2, 3, 2), w('b', 2, 4, 3), { transposeA: true, transposeB: true }),
    ],
    ['addBias', (w) => addBias(w('a', 2, 3), w('b', 3))],
    ['gather', (w) => gather(w('a', 3, 2), tf.tensor2d([2, 0, 2, 2], [2, 2], 'int32'))],
    [
      'maxByGroup, with a tie',
      (w) =>
        maxByGroup(
          gather(w('a', 3, 2), tf.tensor1d([0, 0, 1, 2], 'int32')),
          tf.tensor1d([0, 0, 1, 1], 'int32'),
          2,
        ),
    ],
    ['gelu', (w) => gelu(w('a', 2, 3))],
    ['relu', (w) => relu(w('a', 2, 3))],
    [
      'oneOfTwoCrossEntropy',
      (w) =>
        oneOfTwoCrossEntropy(
          w('a', 2, 4),
          tf.tensor2d([1, 0, 0, 1, 0, 0, 0, 0], [2, 4]),
          tf.tensor1d([1, 2]),
        ),
    ],
    ['softmax', (w) => softmax(w('a', 2, 3), 0.7, tf.tensor1d([0, 0, -1e9]))],
    ['layerNorm', (w) => layerNorm(w('a', 2, 4), w('b', 4), w('c', 4), 1e-5)],
    ['lstm', (w) => lstm(w('a', 3, 2, 2), w('b', 4, 8), w('c', 8))],
    ['softmaxCrossEntropy', (w) => softmaxCrossEntropy(w('a', 2, 3), oneHot(), tf.tensor1d([1, 2]))],
  ])('%s', async (_, body) => {
    const computation = (scope) => ({
      loss: total(body((name, ...shape) => scope.weight(name, shape, normal))),
    });
    const lossWith = async (name, index, shift) => {
      const source = (weight) => {
        const values = freshWeights(1)(weight).dataSync();
        if (weight.name === name) values[index] += shift;
        return values;
      };
      return (await eagerly(source)('test', computation)({})).loss.values[0];
    };
    for (const [name, gradient] of eagerGradients(computation, {}, freshWeights(1)).gradients) {
      const measured = await Array.fromAsync(
        gradient,
        async (_, index) =>
          ((await lossWith(name, index, 2e-3)) - (await lossWith(name, index, -2e-3))) / 4e-3,
      );
      expect(largestGap(gradient, measured), name).toBeLessThan(2e-3);
    }
  });
});

describe('a training step', () => {
  const adam = { beta1: 0.8, beta2: 0.9, epsilon: 1e-3, weightDecay: 0.1, clipNorm: 1 };
  const options = { name: 'test', adam, precision: 'fp32', rateOf: () => 0 };
  function run(training, feed, settings) {
    training.run(packFeed(feed), settings);
    return training.results(1)[0];
  }
  function stateOf(training) {
    using lent = new DisposableStack();
    const all = ['weights', 'optimiser'].flatMap((kind) => [...training.state(kind, lent)]);
    return new Map(
      all.map(([name, { values }]) => [
        name,
        new Float32Array(
          new Uint8Array(Buffer.concat([...values()].map(({ buffer }) => Buffer.from(buffer)))).buffer,
        ),
      ]),
    );
  }

  test('is textbook AdamW with clipping, whether or not a step is clipped', () => {
    // The loss is w x, so its gradient is x.
    const computation = (scope, { x }) => ({
      loss: tf.reshape(matMul(x, scope.weight('w', [1, 1], { constant: 2 })), []),
    });
    const feedOf = (x) => ({ x: floats([x], 1, 1), unused: ints([0], new Size(1)) });
    const training = new TrainingStep(computation, feedOf(0), 1, freshWeights(1), options);
    let [w, m, v] = [2, 0, 0];
    [30, 0.2, -4, 0, -0.5].forEach((x, index) => {
      const step = index + 1;
      expect(run(training, feedOf(x), { step, rates: [0.1], seed: 1 })).toEqual({
        gradientNorm: expect.closeTo(Math.abs(x), 5),
        losses: { loss: expect.closeTo(w * x, 4) },
      });
      const g = x / Math.max(1, Math.abs(x));
      [m, v] = [0.8 * m + 0.2 * g, 0.9 * v + 0.1 * g * g];
      w = w * (1 - 0.1 * 0.1) - (0.1 * (m / (1 - 0.8 ** step))) / (Math.sqrt(v / (1 - 0.9 ** step)) + 1e-3);
    });
    expect(stateOf(training).get('w')[0]).toBeCloseTo(w, 5);
  });

  test.each([false, true])(
    'stores a large factor and an embedding table in its own way, to the same effect (XLA: %s)',
    (xla) => {
      const modelWith =
        (multiply) =>
        (scope, { ids, targets }) => {
          const x = gather(scope.weight('table', [9, 70], { ...normal, byToken: true }), ids);
          return { loss: sigmoidCrossEntropy(multiply(scope, x), targets, tf.tensor1d([1e-3, 2e-3, 3e-3])) };
        };
      const feedOf = (ids) => ({
        ids: ints(ids, 3),
        targets: floats(waves(3 * 46_001).map(Math.abs), 3, 46_001),
        unused: new Size(1),
      });
      const start = { deviation: 0.1 };
      const own = { ...options, adam: { ...adam, weightDecay: 0 } };
      const whole = modelWith((scope, x) => matMul(x, scope.weight('w', [70, 46_001], start)));
      const factor = modelWith((scope, x) => scope.times(x, 'w', 46_001, start, {}));
      const [plain, feed, tokens] = [freshWeights(1), feedOf([0, 0, 0]), [2, 5, 7]];
      const stepFrom = (source) => new TrainingStep(factor, feed, 1, source, { ...own, tokens, xla });
      using expected = new TrainingStep(whole, feed, 1, plain, own);
      let actual = stepFrom(plain);
      [
        [2, 5, 5],
        [7, 2, 5],
        [7, 7, 2],
      ].forEach((ids, index) => {
        const settings = { step: index + 1, rates: [0.01], seed: 1 };
        const { gradientNorm, losses } = run(expected, feedOf(ids), settings);
        expect(gradientNorm).toBeGreaterThan(adam.clipNorm);
        expect(run(actual, feedOf(ids.map((id) => tokens.indexOf(id))), settings)).toEqual({
          gradientNorm: expect.closeTo(gradientNorm, 3),
          losses: { loss: expect.closeTo(losses.loss, 2) },
        });
        // As from a checkpoint.
        const state = stateOf(actual);
        actual[Symbol.dispose]();
        actual = stepFrom(({ name }) => state.get(name));
      });
      const state = stateOf(actual);
      for (const [name, values] of stateOf(expected))
        expect(largestGap(state.get(name), values), name).toBeLessThan(2e-5);
    },
  );

  test('gives a weight with long rows the update that its gradient asks for', () => {
    const computation = (scope, { x }) => ({
      loss: tf.sum(
        tf.square(matMul(x, scope.weight('w', [3, 1024], { deviation: 0.01 }), { transposeB: true })),
      ),
    });
    const feed = { x: floats(waves(2 * 1024), 2, 1024), unused: new Size(1) };
    const own = { ...options, adam: { ...adam, weightDecay: 0, clipNorm: null } };
    using training = new TrainingStep(computation, feed, 1, freshWeights(1), own);
    const before = stateOf(training).get('w');
    run(training, feed, { step: 1, rates: [0.1], seed: 1 });
    const gradient = eagerGradients(computation, feed, freshWeights(1)).gradients.get('w');
    const expected = gradient.map((g, index) => before[index] - (0.1 * g) / (Math.abs(g) + adam.epsilon));
    expect(largestGap(stateOf(training).get('w'), expected)).toBeLessThan(1e-4);
  });

  test('draws its dropout from the seed and the step', () => {
    const computation = (scope, { x }) => ({
      loss: tf.reshape(
        matMul(scope.dropout(x, 0.25), scope.weight('w', [4000, 1], { constant: 1 / 4000 })),
        [],
      ),
    });
    const feed = { x: floats(Array(4000).fill(1), 1, 4000), unused: new Size(1) };
    const training = new TrainingStep(computation, feed, 1, freshWeights(1), options);
    const means = [
      [1, 1],
      [1, 1],
      [1, 2],
      [2, 1],
    ].map(([seed, step]) => run(training, feed, { step, seed, rates: [0] }).losses.loss);
    expect(means[1]).toBe(means[0]);
    expect(new Set(means).size).toBe(3);
    for (const mean of means) expect(mean).toBeCloseTo(1, 1);
  });
});
