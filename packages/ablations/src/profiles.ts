import type { ModelName, ProfileName, Settings } from './spec';

/** What `--encoder` can name: a pretrained checkpoint, the BiLSTM, or a BERT with random weights. */
export type EncoderFamily = 'bert' | 'bilstm' | 'random';

export interface Recipe {
  /** The family used when none is asked for. */
  encoder: EncoderFamily;
  /** Applied in order, and then the family's own. */
  settings: Settings[];
  byEncoder: Record<EncoderFamily, Settings[]>;
}

const bilstm: Settings = { encoder: { kind: 'bilstm', name: null, pretrained: false } };
const gloveBilstm: Settings[] = [bilstm, { encoder: { glove: 'glove.840B.300d' } }];
const paperEncoders: Recipe['byEncoder'] = {
  bert: [],
  bilstm: gloveBilstm,
  random: [{ encoder: { pretrained: false } }],
};

/** CasRel and ETL-Span train at one rate, which is half of `learningRate`: see variants.ts. */
const cascade: Settings = {
  network: { routes: ['s2o'], pooling: 'ends', dropout: 0 },
  train: { negatives: false, lossAverage: 'token', rateRule: 'one', sharedBy: 2, shared: 'encoder' },
};

const paper: Record<ModelName, Recipe> = {
  birte: {
    encoder: 'bert',
    settings: [],
    // The paper gives no rate for its BiLSTM. BERT's would barely move an encoder that starts untrained.
    byEncoder: { ...paperEncoders, bilstm: [...gloveBilstm, { train: { learningRate: 5e-3 } }] },
  },
  casrel: {
    encoder: 'bert',
    settings: [cascade, { train: { learningRate: 2e-5, schedule: 'constant', patience: 7, clipNorm: null } }],
    byEncoder: { ...paperEncoders, bilstm: [...gloveBilstm, { train: { learningRate: 2e-3 } }] },
  },
  'etl-span': {
    encoder: 'bilstm',
    settings: [
      cascade,
      {
        network: { dropout: 0.4, initialDeviation: null },
        train: { epochs: 50, batchSize: 64, learningRate: 2e-3, beta2: 0.99, schedule: 'constant' },
      },
    ],
    byEncoder: {
      ...paperEncoders,
      bert: [{ train: { learningRate: 6e-5 } }],
      bilstm: [...gloveBilstm, { encoder: { layers: 1, width: 400, characterFilters: 100, dropout: 0.4 } }],
    },
  },
};

const releasedBirte: Settings = {
  network: { pooling: 'ends', pooler: true, exchange: 'sequential' },
  train: { negatives: false, shared: 'encoder', lossAverage: 'token' },
};

const dense: Settings = {
  network: { initialDeviation: null, taggerBias: -2.5, relationBias: -5 },
  train: { supervision: 'all', negatives: true, batching: 'length', batchSize: 32, lossAverage: 'token' },
};

const quickEncoders: Recipe['byEncoder'] = {
  bilstm: [bilstm, { encoder: { width: 192, embedding: 128, dropout: 0.3, wordDropout: 0.3 } }],
  random: [
    { encoder: { name: null, pretrained: false, width: 128, wordDropout: 0.3 } },
    { train: { learningRate: 5e-3, warmup: 0.1 } },
  ],
  bert: [
    { network: { initialDeviation: 0.02, dropout: 0.1 } },
    { train: { epochs: 10, batchSize: 16, learningRate: 3e-4, warmup: 0.05 } },
  ],
};

const quick: Record<ModelName, Recipe> = {
  birte: {
    encoder: 'bilstm',
    settings: [dense, { train: { epochs: 15, learningRate: 1.5e-2, relationWeight: 30 } }],
    byEncoder: quickEncoders,
  },
  casrel: {
    encoder: 'bilstm',
    settings: [cascade, dense, { train: { epochs: 15, learningRate: 1e-2 } }],
    byEncoder: quickEncoders,
  },
  'etl-span': {
    encoder: 'bilstm',
    settings: [cascade, dense, { train: { epochs: 15, learningRate: 1e-2 } }],
    byEncoder: quickEncoders,
  },
};

export const profiles: Record<ProfileName, Record<ModelName, Recipe>> = {
  quick,
  paper,
  // The paper's CasRel and ETL-Span are already their released code.
  released: { ...paper, birte: { ...paper.birte, settings: [releasedBirte] } },
};

/** What a profile changes for one dataset. The paper trains BiRTE on the NYT family at batch 18. */
export function datasetSettings(profile: ProfileName, model: ModelName, dataset: string): Settings {
  const isNyt = ['nyt', 'nyt-star', 'nyt10', 'nyt11'].includes(dataset);
  return profile !== 'quick' && model === 'birte' && isNyt ? { train: { batchSize: 18 } } : {};
}
