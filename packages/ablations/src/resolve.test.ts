import { profileNames, RESULTS_VERSION } from '@birte/config';
import { encoderLabel, modelNames } from '@birte/core';
import { expect, test } from 'vitest';
import { identify, pickVariants, resolveSpec, variantNames } from './index.ts';
import recorded from './fixtures/defaults.json' with { type: 'json' };

const resolve = (request, dataset = 'webnlg') => resolveSpec(request, dataset);

test('every model, variant, profile and encoder resolves to a configuration of its own', () => {
  const requests = modelNames.flatMap((model) =>
    variantNames(model).flatMap((variant) =>
      profileNames.flatMap((profile) =>
        ['bert', 'bilstm', 'random'].map((encoder) => ({ model, variant, profile, encoder })),
      ),
    ),
  );
  const specs = requests.map((request) => resolve(request).spec);
  expect(specs.map(encoderLabel)).toEqual(
    requests.map(({ encoder }) => (encoder === 'bert' ? 'google-bert/bert-base-cased' : encoder)),
  );
  expect(new Set(specs.map((spec) => identify(spec, '', null).configId)).size).toBe(requests.length);
});

test('names ignore letter case, and a wrong one gets the right ones', () => {
  expect(resolve({ model: 'BiRTE', variant: 'li', profile: 'PAPER' }).spec).toMatchObject({
    variant: 'Linear',
    network: { scorer: 'linear' },
  });
  expect(pickVariants('birte', ['s2o-only', 'Pipelines', 'S2O'])).toEqual([
    's2o',
    'FinePipeline',
    'CoarsePipeline',
  ]);
  expect(() => resolve({ model: 'casrel', variant: 'BIO' })).toThrow('Choose from: full, BiDir, SaLr');
  expect(() => resolve({ overrides: { batchSize: 3 } })).toThrow('train.batchSize');
});

test('overrides are read as typed, and listed only where they change something', () => {
  const typed = {
    'TRAIN.batchsize': '6',
    'train.clipNorm': 'null',
    'train.warmup': '.1',
    'network.routes': 'o2s',
    'network.tagging': 'BIO',
    'network.sharing': 'bystage',
  };
  expect(resolve({ profile: 'paper', overrides: typed }).overrides).toEqual({
    'train.clipNorm': null,
    'train.warmup': 0.1,
    'network.routes': ['o2s'],
    'network.tagging': 'bio',
    'network.sharing': 'byStage',
  });
  expect(() => resolve({ overrides: { 'train.batchSize': '0' } })).toThrow('train.batchSize cannot be "0"');
  expect(() => resolve({ variant: 'BIO', overrides: { 'network.decoder': 'nested' } })).toThrow(
    'cannot mark nested',
  );
});

test('asking for epochs gives just that many, even on a small dataset', () => {
  const { train } = resolve({}).spec;
  expect(train.minSteps).toBeGreaterThan(0);
  expect(resolve({ overrides: { 'train.epochs': train.epochs } })).toMatchObject({
    spec: { train: { minSteps: null } },
    overrides: { 'train.epochs': train.epochs },
  });
});

test('the paper trains on NYT at batch 18', () => {
  expect(
    ['nyt-star', 'webnlg'].map((dataset) => resolve({ profile: 'paper' }, dataset).spec.train.batchSize),
  ).toEqual([18, 6]);
});

test.for(['birte', 'casrel', 'etl-span'])('quick trains %s on every mention on WebNLG alone', (model) => {
  const resolved = ['webnlg', 'webnlg-star', 'my-labels'].map((dataset) => resolve({ model }, dataset));
  expect(resolved.map(({ spec }) => spec.train.mentions)).toEqual(['all', 'all', 'own']);
  expect(resolved.map(({ overrides }) => overrides)).toEqual([{}, {}, {}]);
});

test('a run id depends on the seed, the data and the encoder; a configuration on all but the seed', () => {
  const [one, two] = [1, 2].map((seed) => resolve({ seed }).spec);
  const ids = [
    identify(one, 'a', null),
    identify(two, 'a', null),
    identify(one, 'b', null),
    identify(one, 'a', 'c'),
  ];
  expect(new Set(ids.map(({ runId }) => runId)).size).toBe(4);
  expect(ids.map(({ configId }) => configId === ids[0].configId)).toEqual([true, true, false, false]);
});

test('a spec from before a setting existed keeps its id', () => {
  const { spec } = resolve({});
  const earlier = structuredClone(spec);
  delete earlier.network.decoder;
  expect(identify(earlier, 'a', null)).toEqual(identify(spec, 'a', null));
});

test('the defaults, which ids leave out, change only with the results version', () => {
  const { encoder, network, train } = resolve({ profile: 'paper' }).spec;
  expect({ resultsVersion: RESULTS_VERSION, encoder, network, train }).toMatchObject(recorded);
});

test.for([
  [{ model: 'casrel' }, 'network.exchange', 'sequential', 'a setting of birte alone'],
  [{ model: 'casrel' }, 'network.width', 32, 'no effect on casrel'],
  [{ model: 'etl-span' }, 'network.pooling', 'max', 'no effect on etl-span'],
  [{ model: 'etl-span' }, 'network.routes', 'entities', 'no route "entities"'],
  [{ encoder: 'bert' }, 'encoder.layers', 4, 'no effect on the encoder google-bert/bert-base-cased'],
  [{ encoder: 'bilstm' }, 'encoder.keptLayers', 4, 'no effect on the encoder bilstm'],
])('%j refuses %s, which it would ignore', ([request, key, value, message]) => {
  expect(() => resolve({ ...request, overrides: { [key]: value } })).toThrow(message);
});
