import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { modelNames } from '@birte/core';
import { Predictor } from '@birte/extraction';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { Inference, loadTensorFlow } from '@birte/tensorflow';
import { beforeAll, expect, test } from 'vitest';
import { describeChanges } from './earlier-model.ts';
import { fit } from './fit.ts';
import { newModel } from './new-model.ts';
import { datasetOf, example, predictorOf, tinyExamples, typedExamples } from './testing/tiny.ts';

beforeAll(() => loadTensorFlow({ smallOps: true }));

const settings = {
  'encoder.width': 24,
  'train.learningRate': 0.04,
  'train.epochs': 30,
  'train.batchSize': 1,
  'train.precision': 'fp32',
};
const added = example('Zed admires Ada .', ['Zed', 'admires', 'Ada']);
added.entities = [added.triples[0].subject, added.triples[0].object].map((entity) =>
  Object.assign(entity, { type: 'Fan' }),
);

test.each([...modelNames.map((model) => [model, 'bilstm']), ['birte', 'random']])(
  '%s on %s starts as the earlier model, with room for new words, relations and types',
  async (model, encoder) => {
    const [first, second] = [typedExamples, [added, ...typedExamples]].map(datasetOf);
    const overrides = {
      ...settings,
      ...(encoder === 'random' && { 'train.learningRate': 0.02 }),
      ...(model === 'tplinker' && { 'train.learningRate': 0.02, 'train.epochs': 70 }),
    };
    const runDir = scratchFolder();
    await fit(
      {
        plan: await planRun({ model, encoder, overrides }, first),
        dataset: first,
        runDir,
        device: 'cpu',
        onEvent() {},
      },
      'fp32',
    );
    const folder = join(runDir, 'model');
    const before = await (await predictorOf(folder)).predict(typedExamples);
    expect(before.flatMap(({ triples }) => triples).length).toBeGreaterThan(2);

    const plan = await planRun({ model, encoder, overrides: { ...overrides, 'train.from': folder } }, second);
    const grown = await newModel(plan.spec, second, plan.encoderRevision);
    expect(grown.model.relations).toEqual([...first.relations, 'admires']);
    expect(grown.model.entityTypes).toEqual([...first.entityTypes, 'Fan']);
    expect(grown.model.vocabulary.words.slice(-2)).toEqual(['Zed', 'admires']);
    await using inference = new Inference('fp32', grown.weights);
    const after = await new Predictor(grown.model, inference.compile).predict(typedExamples);
    const known = (all) =>
      all.map(({ triples }) =>
        triples
          .filter(({ relation }) => relation !== 'admires')
          .map((triple) => ({ ...triple, score: null })),
      );
    expect(known(after)).toEqual(known(before));
  },
);

test('says which labels are new, and which will be forgotten', () => {
  expect(describeChanges(datasetOf(tinyExamples), datasetOf([added, typedExamples[0]]))).toEqual([
    'New relations: admires.',
    expect.stringContaining('forget the relations that this data lacks: lies in, lives in.'),
    'New entity types: Fan, Person, Town.',
  ]);
});
