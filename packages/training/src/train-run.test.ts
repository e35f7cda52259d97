import { cpSync, existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { newModel } from '@birte/core';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { loadTensorFlow, Safetensors, writeSafetensors } from '@birte/tensor';
import { beforeAll, expect, test } from 'vitest';
import { loadExtractor, trainRun } from './index.ts';
import { datasetOf, example, tinyBert, tinyExamples } from './testing/tiny.ts';

beforeAll(() => loadTensorFlow({ smallOps: true }));

const small = {
  'encoder.width': 16,
  'encoder.embedding': 8,
  'encoder.layers': 1,
  'network.width': 16,
  'train.epochs': 3,
};

async function run({
  overrides = {},
  examples = tinyExamples,
  runDir = scratchFolder(),
  device = 'cpu',
  onEvent = () => {},
} = {}) {
  const dataset = datasetOf(examples);
  const plan = await planRun({ overrides: { ...small, ...overrides } }, dataset);
  const notices = [];
  const listen = (event) => {
    if (event.type === 'notice') notices.push(event.message);
    onEvent(event);
  };
  return {
    ...(await trainRun({ plan, dataset, runDir, device, onEvent: listen })),
    notices: notices.join('\n'),
  };
}

const losses = ({ epochs }) => epochs.map(({ loss }) => loss);

test('a finished run keeps only its model, and is not trained again', async () => {
  const runDir = scratchFolder();
  const first = await run({ runDir });
  expect(readdirSync(runDir)).toEqual(['model']);
  const again = await run({ runDir, onEvent: ({ type }) => expect(type).toBe('heartbeat') });
  expect([again.epochs, again.test]).toEqual([first.epochs, first.test]);
});

test('a damaged checkpoint costs only the training that it held', async () => {
  const runDir = scratchFolder();
  const stop = ({ type }) => {
    if (type === 'epoch') throw new Error('stopped');
  };
  await expect(run({ runDir, onEvent: stop })).rejects.toThrow('stopped');
  truncateSync(join(runDir, 'checkpoint.safetensors'), 9000);
  const result = await run({ runDir });
  expect(result.notices).toContain('the run starts again');
  expect(losses(result)).toEqual(losses(await run()));
});

test('a diverged run says so, and leaves no model', async () => {
  const runDir = scratchFolder();
  await expect(run({ runDir, overrides: { 'train.learningRate': 1e30 } })).rejects.toMatchObject({
    name: 'DivergedError',
  });
  expect(existsSync(join(runDir, 'model'))).toBe(false);
});

test('a run that was given a GPU does not drop to the CPU', async (context) => {
  context.skip((await loadTensorFlow()).device === 'gpu', 'this machine has a working GPU');
  await expect(run({ device: 'gpu' })).rejects.toThrow('TensorFlow cannot use it');
});

test('triples that no window holds are counted', async () => {
  const far = example(`Ada ${'and so on '.repeat(9)}lives in Kelia .`, ['Ada', 'lives in', 'Kelia']);
  const overrides = { 'encoder.maxTokens': 16, 'train.epochs': 1 };
  expect((await run({ examples: [...tinyExamples, far], overrides })).notices).toContain(
    '1 training triples fit in no single window of 16',
  );
  await expect(run({ examples: [far], overrides })).rejects.toThrow('Nothing can be learnt');
});

test('patience counts only once F1 has left zero', async () => {
  const { epochs, bestEpoch } = await run({ overrides: { 'train.epochs': 300, 'train.patience': 2 } });
  expect(epochs.findIndex(({ dev }) => dev.f1 > 0)).toBeGreaterThan(2);
  expect(epochs.length).toBeLessThan(300);
  expect(epochs[bestEpoch - 1].dev.f1).toBe(Math.max(...epochs.map(({ dev }) => dev.f1)));
});

test('GloVe starts the word vectors, and keeps words that only test has', async () => {
  const glove = join(scratchFolder(), 'vectors.txt');
  writeFileSync(glove, 'ada 1 2\nunseen 3 4\n');
  const dataset = datasetOf(tinyExamples);
  dataset.splits.test = [example('unseen unheard')];
  const { spec } = await planRun({ overrides: { 'encoder.glove': glove, 'encoder.embedding': 2 } }, dataset);
  const { model, weights } = await newModel(spec, dataset, null);
  const [, ada, unseen] = model.windowsOf('Ada unseen')[0].ids;
  const table = weights({
    name: 'encoder.words.weight',
    shape: [unseen + 1, 2],
    start: { deviation: 1 },
  }).arraySync();
  expect([table[ada], table[unseen]]).toEqual([
    [1, 2],
    [3, 4],
  ]);
  expect(model.vocabulary.words).not.toContain('unheard');
});

test('a checkpoint with gamma, beta and a prefix gives the same weights', async () => {
  const old = scratchFolder();
  cpSync(tinyBert, old, { recursive: true });
  const file = new Safetensors(join(tinyBert, 'model.safetensors'));
  const oldName = (name) =>
    `bert.${name.replace('LayerNorm.weight', 'LayerNorm.gamma').replace('LayerNorm.bias', 'LayerNorm.beta')}`;
  writeSafetensors(
    join(old, 'model.safetensors'),
    new Map(file.names.map((name) => [oldName(name), file.read(name)])),
  );
  const dataset = datasetOf(tinyExamples);
  const { spec, encoderRevision } = await planRun({ encoder: old }, dataset);
  const { weights } = await newModel(spec, dataset, encoderRevision);
  for (const name of file.names) {
    const expected = file.read(name);
    expect(
      weights({ name: `encoder.${name}`, shape: expected.shape, start: { constant: 0 } }).dataSync(),
    ).toEqual(expected.dataSync());
  }
});

test('keptLayers takes a checkpoint’s lowest layers, and no more than it has', async () => {
  const dataset = datasetOf(tinyExamples);
  const layersWith = async (kept) => {
    const plan = await planRun({ encoder: tinyBert, overrides: { 'encoder.keptLayers': kept } }, dataset);
    return (await newModel(plan.spec, dataset, plan.encoderRevision)).model.bert.layers;
  };
  expect([await layersWith(1), await layersWith(5)]).toEqual([1, 2]);
});

test('a model that was taught every mention gives a triple once', async () => {
  const examples = [example('Ada lives in Osia . Ada likes Osia .', ['Ada', 'lives in', 'Osia'])];
  const overrides = {
    'train.mentions': 'all',
    'train.epochs': 60,
    'train.learningRate': 0.1,
    'train.relationWeight': 1,
  };
  const [{ ground, triples }] = (await run({ examples, overrides })).predictions;
  expect(ground).toEqual({ s2o: ['Ada', 'Ada'], o2s: ['Osia', 'Osia'] });
  expect(triples).toHaveLength(1);
});

const savedModel = join(import.meta.dirname, 'fixtures', 'model-format-1');

test('a model folder of format 1 opens and extracts', async () => {
  const extractor = await loadExtractor(savedModel);
  expect(await extractor.extract(tinyExamples.map(({ text }) => text))).toMatchObject(
    tinyExamples.map(({ triples }) => ({ triples: { length: triples.length } })),
  );
  expect(await extractor.extract([tinyExamples[0].text])).toMatchObject([tinyExamples[0]]);
  extractor.dispose();
});

test('tuned thresholds are saved with the model, which uses them unless it is given another', async () => {
  const { modelDir } = await run({ overrides: { 'train.tuneThresholds': true } });
  const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8'));
  const { thresholds } = manifestIn(modelDir);
  expect(thresholds).toEqual({ threshold: expect.any(Number), cutoff: expect.any(Number) });

  const folder = scratchFolder();
  cpSync(savedModel, folder, { recursive: true });
  writeFileSync(
    join(folder, 'model.json'),
    JSON.stringify({ ...manifestIn(folder), thresholds: { ...thresholds, cutoff: 1 } }),
  );
  const counts = [];
  for (const options of [{}, { threshold: 0.5 }]) {
    const extractor = await loadExtractor(folder, options);
    counts.push((await extractor.extract([tinyExamples[0].text]))[0].triples.length);
    extractor.dispose();
  }
  expect(counts).toEqual([0, 1]);
});

test('a model folder from a later version is refused', async () => {
  const folder = scratchFolder();
  cpSync(savedModel, folder, { recursive: true });
  const file = join(folder, 'model.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"format": 1', '"format": 2'));
  await expect(loadExtractor(folder)).rejects.toThrow('has format 2, and this birte reads up to 1');
});
