// The step that a GPU gets, compiled by XLA for this processor.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { Safetensors } from '@birte/pretrained';
import { loadTensorFlow } from '@birte/tensorflow';
import { largestGap } from '@birte/tensorflow/testing/eager';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { needsOf } from './buckets.ts';
import { planFeeds } from './feeds.ts';
import { fit } from './fit.ts';
import { labelWindows } from './labels.ts';
import { newModel } from './new-model.ts';
import { ratesAt } from './rates.ts';
import { sampler } from './sampler.ts';
import { datasetFor, planOf, table } from './testing/every-model.ts';
import { stepOn, weightsIn } from './testing/tiny.ts';
import { Trainer } from './trainer.ts';

const programs = mkdtempDisposableSync(join(tmpdir(), 'birte-xla-'));

beforeAll(() => {
  // Tuning the machine code of such small programs takes far longer than running them.
  process.env.XLA_FLAGS = '--xla_backend_optimization_level=0';
  process.env.TF_XLA_FLAGS = `--tf_xla_persistent_cache_directory=${programs.path}`;
  return loadTensorFlow({ smallOps: true });
});
afterAll(() => programs.remove());

const rows = [
  ...table.filter((row) => row.at(-1) === 'bert'),
  ['birte', 'full', 'released', 'bert'],
  ['birte', 'full', 'quick', 'bilstm'],
];

test.each(rows)(
  '%s %s under %s on %s: padded and compiled, it trains as the plain graph does',
  async (...row) => {
    const dataset = datasetFor(...row);
    const { spec, encoderRevision } = await planOf(...row, {
      'encoder.dropout': 0,
      'network.dropout': 0,
      ...(row[3] === 'bert' ? { 'encoder.keptLayers': 1 } : { 'encoder.layers': 1 }),
      ...(row[2] === 'released' && { 'network.width': null, 'train.weightDecay': 0.1 }),
      'train.learningRate': 0.01,
      // So that Adam does not magnify a gradient that is rounding noise alone.
      'train.epsilon': 1e-3,
    });
    const { model, weights } = await newModel(spec, dataset, encoderRevision);
    const { windows } = await labelWindows(model, dataset.splits.train);
    const sample = await sampler(windows, model);
    const batches = [windows, windows.slice(1), windows.slice(-1)].map((batch, step) => sample(batch, step));
    // Every axis is padded, and all three batches have one shape.
    const buckets = model.parts.map((part) => [
      needsOf((room) => part.feed(batches[0], room)).map((size) => size + 5),
    ]);

    const [plain, compiled] = [{}, { ...(await planFeeds(model, windows, false)), buckets }].map((plan) => {
      using trainer = new Trainer(model, batches[0], weights, 'fp32', plan);
      const losses = batches.map((batch, index) =>
        stepOn(trainer, batch, index + 1, ratesAt(spec.train, index + 1, index + 1, 3), plan),
      );
      return { losses: losses.flatMap(Object.values), weights: weightsIn(trainer) };
    });
    expect(compiled.losses).toEqual(plain.losses.map((loss) => expect.closeTo(loss, 4)));
    expect([...compiled.weights.keys()]).toEqual([...plain.weights.keys()]);
    for (const [name, values] of plain.weights)
      expect(largestGap(compiled.weights.get(name), values), name).toBeLessThan(2e-5);
  },
);

test('with dropout on, resuming equals not stopping, and each shape is announced', async () => {
  const row = ['birte', 'full', 'quick', 'bert'];
  const dataset = datasetFor(...row);
  const overrides = {
    'train.epochs': 3,
    'train.batchSize': 3,
    'encoder.dropout': 0.2,
    'encoder.keptLayers': 1,
  };
  const plan = await planOf(...row, { ...overrides, 'train.xla': 'true' });
  expect(plan, 'the setting is no part of the id').toMatchObject({
    ...(await planOf(...row, overrides)),
    spec: { train: { xla: true } },
  });
  const notices = [];
  async function run(runDir, lastEpoch) {
    const onEvent = ({ type, message, record }) => {
      if (type === 'compiling') notices.push(message);
      if (record && record.epoch === lastEpoch) throw new Error('stopped');
    };
    const { epochs } = await fit({ plan, dataset, runDir, device: 'cpu', onEvent }, 'fp32');
    using file = new Safetensors(join(runDir, 'model', 'model.safetensors'));
    return {
      weights: file.names.map((name) => [...file.read(name)]),
      losses: epochs.map(({ losses }) => losses),
    };
  }
  const stopped = scratchFolder();
  await expect(run(stopped, 1)).rejects.toThrow('stopped');
  expect(await run(stopped)).toEqual(await run(scratchFolder()));
  expect(notices).toContainEqual(
    expect.stringMatching(/^Compiling the step with XLA for batches of up to \d+ tokens/),
  );
});
