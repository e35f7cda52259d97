// One table of checks, run over every model and variant with both kinds of encoder.
import { join } from 'node:path';
import { lossesOf } from '@birte/core';
import { Predictor } from '@birte/extraction';
import { tf } from '@birte/graph';
import { scoresOf } from '@birte/metrics';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { Safetensors } from '@birte/pretrained';
import { Inference, loadTensorFlow, runtime } from '@birte/tensorflow';
import { eagerGradients, eagerly, largestGap } from '@birte/tensorflow/testing/eager';
import { beforeAll, describe, expect, test } from 'vitest';
import { finish, writeBest } from './checkpoints.ts';
import { fit } from './fit.ts';
import { labelWindows } from './labels.ts';
import { newModel } from './new-model.ts';
import { ratesAt } from './rates.ts';
import { sampler } from './sampler.ts';
import { datasetFor, planOf, STEPS, table } from './testing/every-model.ts';
import { datasetOf, predictorOf, stepOn, tinyExamples } from './testing/tiny.ts';
import { Trainer } from './trainer.ts';

const named = ({ triples }) =>
  triples
    .map(({ subject, relation, object }) => [subject, relation, object])
    .sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
const scores = (extractions) => extractions.flatMap(({ triples }) => triples.map(({ score }) => score));

beforeAll(() => loadTensorFlow({ smallOps: true }));

test('every row has a run id of its own', async () => {
  const plans = await Promise.all(table.map((row) => planOf(...row)));
  expect(new Set(plans.map(({ runId }) => runId)).size).toBe(table.length);
});

describe.each(table)('%s %s under %s on %s', (...row) => {
  const dataset = datasetFor(...row);
  const examples = dataset.splits.train;
  const texts = examples.map(({ text }) => ({ text }));

  test('learns a tiny set, and predicts the same compiled, eagerly, alone and once saved', async () => {
    const { spec, encoderRevision, runId } = await planOf(...row);
    const { model, weights } = await newModel(spec, dataset, encoderRevision);
    const { windows } = await labelWindows(model, examples);
    const sample = await sampler(windows, model);
    using trainer = new Trainer(model, sample(windows.slice(0, 1), 0), weights, 'fp32');
    const step = (number) =>
      stepOn(trainer, sample(windows, number), number, ratesAt(spec.train, number, number, STEPS));

    const firstLosses = step(1);
    for (const part of model.parts) {
      const { losses, gradients } = eagerGradients(lossesOf(part), part.feed(sample(windows, 1)), weights, [
        trainer.settingsOf(part).seed,
        1,
      ]);
      for (const [task, loss] of Object.entries(losses))
        expect(firstLosses[task], `compiled equals eager: ${task}`).toBeCloseTo(loss, 4);
      const idle = [...gradients].filter(
        ([name, gradient]) => !name.endsWith('key.bias') && gradient.every((value) => value === 0),
      );
      expect(
        idle.map(([name]) => name),
        'every weight gets a gradient',
      ).toEqual([]);
    }

    const tensorCounts = () => [tf.memory().numTensors, runtime.backend.binding.getNumOfTensors()];
    const before = tensorCounts();
    for (let number = 2; number <= STEPS; number++) step(number);
    expect(tensorCounts(), 'the tensor count is steady').toEqual(before);

    const runDir = scratchFolder();
    await using inference = new Inference('fp32');
    const predictor = new Predictor(model, inference.compile);
    using state = trainer.state('weights');
    const source = ({ name }) => state.get(name).read();
    inference.useWeights(source);
    const together = await predictor.predict(texts);
    expect(together.map(named), 'it overfits').toEqual(examples.map(named));
    expect(
      together.map(({ entities }) => entities),
      'it finds and types every entity',
    ).toMatchObject(examples.map(({ entities }) => entities));

    const beforeAlone = tensorCounts();
    const alone = [];
    for (const text of texts) alone.push(...(await predictor.predict([text])));
    expect(tensorCounts(), 'the tensor count is steady').toEqual(beforeAlone);
    expect(alone.map(named), 'batch mates change nothing').toEqual(together.map(named));
    expect(largestGap(scores(alone), scores(together))).toBeLessThan(1e-5);

    const eager = new Predictor(model, eagerly(source));
    expect(
      largestGap(scores(await eager.predict(texts)), scores(together)),
      'compiled equals eager',
    ).toBeLessThan(1e-5);
    writeBest(runDir, 1, state);

    await finish(runDir, model, { runId, epochs: [], bestEpoch: 1, seconds: 0 });
    const saved = await predictorOf(join(runDir, 'model'));
    expect(await saved.predict(texts), 'saving and loading changes nothing').toEqual(together);
  });

  test('resuming equals not stopping', async () => {
    const plan = await planOf(...row, {
      'train.epochs': 3,
      'train.batchSize': Math.ceil(examples.length / 2),
      'encoder.dropout': 0.2,
    });
    const run = async (runDir, onEvent = () => {}) => {
      const { epochs, bestEpoch } = await fit(
        { plan, dataset, runDir, device: 'cpu', onEvent },
        runtime.precision,
      );
      using file = new Safetensors(join(runDir, 'model', 'model.safetensors'));
      const weights = file.names.map((name) => [...file.read(name)]);
      return {
        weights,
        bestEpoch,
        epochs: epochs.map(({ losses, dev }) => ({ losses, dev: scoresOf(dev) })),
      };
    };
    const stopped = scratchFolder();
    const stop = ({ progress }) => {
      if (progress?.step === 3) throw new Error('stopped');
    };
    await expect(run(stopped, stop)).rejects.toThrow('stopped');
    const steps = [];
    expect(await run(stopped, ({ progress }) => progress && steps.push(progress.step))).toEqual(
      await run(scratchFolder()),
    );
    expect(steps).toEqual([3, 4, 5, 6]);
  });
});

test('no two variants compute the same', async () => {
  const rows = table.filter((row) => row.at(-1) === 'bilstm');
  const losses = new Set();
  for (const row of rows) {
    const { spec } = await planOf(...row, { 'train.epochs': 3, 'train.warmup': 0 });
    const { model, weights } = await newModel(spec, datasetOf(tinyExamples), null);
    const { windows } = await labelWindows(model, tinyExamples);
    const sample = await sampler(windows, model);
    using trainer = new Trainer(model, sample(windows, 0), weights, 'fp32');
    losses.add(
      JSON.stringify(
        [1, 2, 3].map((step) =>
          stepOn(trainer, sample(windows, step), step, ratesAt(spec.train, step, step, 3)),
        ),
      ),
    );
  }
  expect(losses.size).toBe(rows.length);
});
