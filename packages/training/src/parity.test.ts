// Against tools/reference, an independent PyTorch BiRTE. Its record_fixture.py made the fixtures.
import { lossesOf } from '@birte/core';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { tf } from '@birte/graph';
import { Safetensors } from '@birte/pretrained';
import { loadTensorFlow, OPTIMISER_PREFIX } from '@birte/tensorflow';
import { eagerGradients, largestGap } from '@birte/tensorflow/testing/eager';
import { beforeAll, describe, expect, test } from 'vitest';
import { newModel } from './new-model.ts';
import { ratesAt } from './rates.ts';
import { datasetOf, stepOn, tinyBert, weightsIn } from './testing/tiny.ts';
import { Trainer } from './trainer.ts';

beforeAll(() => loadTensorFlow());

/** PyTorch's biaffine is [relations, subject, object], and ours [subject, relations * object]. */
function recorded(file, stage, name) {
  const tensor = tf.tensor(file.read(`${stage}/${name}`), file.shapeOf(`${stage}/${name}`));
  return name === 'biaffine' ? tf.reshape(tf.transpose(tensor, [1, 0, 2]), [tensor.shape[1], -1]) : tensor;
}

describe.each(['paper', 'released'])('the %s profile agrees with PyTorch', (profile) => {
  const path = join(import.meta.dirname, 'fixtures', 'parity', profile);
  const fixture = JSON.parse(readFileSync(`${path}.json`, 'utf8'));

  async function setUp() {
    const dataset = { ...datasetOf([]), relations: fixture.relations };
    const overrides = {
      'encoder.dropout': 0,
      'network.dropout': 0,
      'train.learningRate': fixture.learningRate,
      'train.schedule': 'constant',
    };
    const { spec, encoderRevision } = await planRun({ profile, encoder: tinyBert, overrides }, dataset);
    const { model, weights } = await newModel(spec, dataset, encoderRevision);
    const file = new Safetensors(`${path}.safetensors`);
    const source = (weight) =>
      weight.group === 'encoder' ? weights(weight) : recorded(file, 'initial', weight.name);
    const grounds = (draws) =>
      draws.map(({ ground, partners }) => ({
        range: ground,
        partners: partners.map((range) => ({ range, label: 0 })),
      }));
    const batch = fixture.sentences.map(({ text, subjects, objects, s2o, o2s, pairs }) => ({
      window: model.windowsOf(text)[0],
      entities: { s2o: subjects, o2s: objects },
      grounds: { s2o: grounds(s2o), o2s: grounds(o2s) },
      pairs,
    }));
    return { model, file, source, batch };
  }

  test('on the token ids and every gradient', async () => {
    const { model, file, source, batch } = await setUp();
    expect(batch.map(({ window }) => window.ids)).toEqual(fixture.sentences.map(({ ids }) => ids));
    const [part] = model.parts;
    const { gradients } = eagerGradients(lossesOf(part), part.feed(batch), source);
    expect([...gradients.keys()].map((name) => `gradient/${name}`).sort()).toEqual(
      file.names.filter((name) => name.startsWith('gradient/')).sort(),
    );
    for (const [name, gradient] of gradients)
      expect(largestGap(gradient, recorded(file, 'gradient', name).dataSync()), name).toBeLessThan(5e-6);
  });

  test('on the five losses, and on the weights after three compiled updates', async () => {
    const { model, file, source, batch } = await setUp();
    using trainer = new Trainer(
      model,
      batch,
      (weight) => (weight.name.startsWith(OPTIMISER_PREFIX) ? tf.zeros(weight.shape) : source(weight)),
      'fp32',
    );
    fixture.losses.forEach((expected, index) => {
      const losses = stepOn(trainer, batch, index + 1, ratesAt(model.spec.train, 1, index + 1, 3));
      expect(Object.keys(losses).sort()).toEqual(Object.keys(expected).sort());
      for (const task of Object.keys(expected)) expect(losses[task], task).toBeCloseTo(expected[task], 5);
    });
    for (const [name, weight] of weightsIn(trainer)) {
      // Softmax ignores a key's bias. Its gradient is rounding noise alone, which Adam magnifies.
      const tolerance = name.endsWith('key.bias') ? 1e-3 : 2e-5;
      expect(largestGap(weight, recorded(file, 'final', name).dataSync()), name).toBeLessThan(tolerance);
    }
  });
});
