import { cpSync, existsSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { predictSplit } from '@birte/extraction';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { Safetensors, writeSafetensors } from '@birte/pretrained';
import { loadTensorFlow } from '@birte/tensorflow';
import { beforeAll, expect, test } from 'vitest';
import { trainRun } from './index.ts';
import { newModel } from './new-model.ts';
import { datasetOf, example, predictorOf, tinyBert, tinyExamples } from './testing/tiny.ts';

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
    group: 'encoder',
    nameInGroup: 'words.weight',
  });
  expect([ada, unseen].map((id) => [...table.subarray(2 * id, 2 * id + 2)])).toEqual([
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
    new Map(
      file.names.map((name) => [oldName(name), { shape: file.shapeOf(name), values: () => file.read(name) }]),
    ),
  );
  const dataset = datasetOf(tinyExamples);
  const { spec, encoderRevision } = await planRun({ encoder: old }, dataset);
  const { weights } = await newModel(spec, dataset, encoderRevision);
  for (const name of file.names) {
    expect(weights({ group: 'encoder', nameInGroup: name, shape: file.shapeOf(name) })).toEqual(
      file.read(name),
    );
  }
});

test('keptLayers takes a checkpoint’s lowest layers, and no more than it has', async () => {
  const dataset = datasetOf(tinyExamples);
  const layersWith = async (kept) => {
    const plan = await planRun({ encoder: tinyBert, overrides: { 'encoder.keptLayers': kept } }, dataset);
    return (await newModel(plan.spec, dataset, plan.encoderRevision)).model.encoderShape.layers;
  };
  expect([await layersWith(1), await layersWith(5)]).toEqual([1, 2]);
});

test('a model that was trained on every mention gives a triple once', async () => {
  const examples = [example('Ada lives in Osia , and Ada likes Osia .', ['Ada', 'lives in', 'Osia'])];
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

test('tuned thresholds are saved with the model', async () => {
  const { modelDir } = await run({ overrides: { 'train.tuneThresholds': true } });
  expect((await predictorOf(modelDir)).model.thresholds).toEqual({
    threshold: expect.any(Number),
    cutoff: expect.any(Number),
  });
});

test('a dev F1 of zero is reported only once it has lasted for half of the run', async () => {
  const { notices } = await run({ overrides: { 'train.epochs': 8, 'train.learningRate': 1e-9 } });
  expect(notices.match(/still 0 after epoch \d/g)).toEqual([
    'still 0 after epoch 4',
    'still 0 after epoch 8',
  ]);
});

test('a model of texts that end with no full stop finds where they do, and links nothing across', async () => {
  const [people, towns] = [
    ['Ada', 'Odo', 'Ila', 'Marra', 'Sole', 'Tesk'],
    ['Osia', 'Kelia', 'Dorn', 'Vell', 'Arland', 'Torford'],
  ];
  const examples = people.flatMap((person) =>
    towns.flatMap((town) => [
      example(`${person} reports from ${town}`, [person, 'in', town]),
      example(`${town} honours ${person} .`, [town, 'honours', person]),
    ]),
  );
  const overrides = {
    'train.epochs': 20,
    'train.batchSize': 8,
    'train.learningRate': 0.1,
    'encoder.wordDropout': 0,
  };
  const { modelDir } = await run({ examples, overrides });
  const text = 'Ada reports from Osia Dorn honours Odo .';
  const [{ triples }] = await predictSplit([{ text, triples: [] }], await predictorOf(modelDir));
  expect(
    triples.map(({ relation, evidence }) => [relation, text.slice(evidence.start, evidence.end)]),
  ).toEqual([
    ['in', 'Ada reports from Osia'],
    ['honours', 'Dorn honours Odo .'],
  ]);
});
