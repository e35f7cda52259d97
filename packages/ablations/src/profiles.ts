import type { ModelName, ProfileName, Settings } from '@birte/config';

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

const quickPace: Settings = { train: { batching: 'length', epochs: 15, minSteps: 900, batchSize: 32 } };

/** Teaches every entity and pair at each visit, and starts from expecting few of them. */
const dense: Settings = {
  network: { initialDeviation: null, taggerBias: -2.5, relationBias: -5, dropout: 0.1 },
  train: {
    ...quickPace.train,
    supervision: 'all',
    lossAverage: 'token',
    warmup: 0.05,
    beta2: 0.98,
  },
};

/** `sharedBy` turns an encoder's rate into the base rate of Eq. 9. */
function quickRecipe(sharedBy: number, bilstmRate: number, ...settings: Settings[]): Recipe {
  const rate = (encoderRate: number): Settings => ({
    train: { learningRate: Number((sharedBy * encoderRate).toPrecision(6)) },
  });
  return {
    encoder: 'bilstm',
    settings,
    byEncoder: {
      bilstm: [
        bilstm,
        { encoder: { width: 128, embedding: 96, dropout: 0.2, wordDropout: 0.1 } },
        rate(bilstmRate),
      ],
      random: [{ encoder: { name: null, pretrained: false, width: 128, wordDropout: 0.1 } }, rate(2e-3)],
      bert: [{ network: { width: 256 }, train: { epochs: 6, minSteps: 300, batchSize: 16 } }, rate(8e-5)],
    },
  };
}

const denseBirte: Settings[] = [dense, { train: { relationLoss: 'sum', relationWeight: 0.175 } }];
const denseCascade: Settings[] = [cascade, dense, { network: { relationBias: -7 } }];

/** Accepts any mention of an entity, and makes more of the rare relations. */
const thorough: Settings = { train: { mentions: 'all', rareBoost: 0.25 } };
const narrow: Settings = { network: { width: 64 } };

/** Chosen on the dev splits of WebNLG* and WebNLG. */
const quick: Record<ModelName, Recipe> = {
  birte: quickRecipe(5, 1e-2, ...denseBirte, narrow),
  casrel: quickRecipe(2, 1e-2, ...denseCascade),
  'etl-span': quickRecipe(2, 1e-2, ...denseCascade, narrow),
};

/** A model's own layers and sizes, taught densely, which needs far fewer epochs. */
function shortRecipe(model: ModelName, bertRate: number, ...own: Settings[]): Recipe {
  const { bilstm, random } = paper[model].byEncoder;
  const rate: Settings = { train: { learningRate: bertRate } };
  const batches: Settings = { train: { batching: 'random', batchSize: 16, minSteps: 300 } };
  return {
    encoder: 'bert',
    settings: [...own, batches],
    byEncoder: { bert: [rate], random: [...random, rate], bilstm },
  };
}

/** Chosen on the dev splits of WebNLG* and WebNLG. The paper's ETL-Span has no BERT, and is short already. */
const short: Record<ModelName, Recipe> = {
  ...paper,
  birte: shortRecipe('birte', 7.5e-4, ...denseBirte, { train: { epochs: 8 } }),
  casrel: shortRecipe('casrel', 3e-4, ...denseCascade, { train: { epochs: 6 } }),
};

/** BiRTE's `2step` with all that helped on dev. docs/results.md has each setting's gain. */
const bestBirte: Recipe = {
  encoder: 'bert',
  settings: [
    ...short.birte.settings,
    thorough,
    {
      network: {
        routes: ['entities'],
        scorer: 'lowRank',
        spanEnds: true,
        context: true,
        decoder: 'nested',
        width: 256,
        dropout: 0.05,
      },
      train: { nearMisses: true, relationWeight: 0.7, sharedBy: 3, tuneThresholds: true },
    },
  ],
  byEncoder: {
    bert: [{ train: { learningRate: 3.6e-4 } }],
    random: [{ encoder: { pretrained: false }, train: { learningRate: 3.6e-4 } }],
    bilstm: [...quick.birte.byEncoder.bilstm, quickPace, narrow, { train: { learningRate: 3e-2 } }],
  },
};

export const profiles: Record<ProfileName, Record<ModelName, Recipe>> = {
  quick,
  short,
  best: { ...short, birte: bestBirte },
  paper,
  // The paper's CasRel and ETL-Span are already their released code.
  released: { ...paper, birte: { ...paper.birte, settings: [releasedBirte] } },
};

/** What a profile changes for one dataset. */
export function datasetSettings(
  profile: ProfileName,
  model: ModelName,
  family: EncoderFamily,
  dataset: string,
): Settings {
  const isWebNlg = ['webnlg', 'webnlg-star'].includes(dataset);
  // WebNLG's labels do not say which mention is meant. Where labels do, teaching every one would blur the offsets.
  if (profile === 'quick' && isWebNlg) return thorough;
  if (model !== 'birte') return {};
  // The paper trains on the NYT family at batch 18.
  if (['paper', 'released'].includes(profile) && ['nyt', 'nyt-star', 'nyt10', 'nyt11'].includes(dataset))
    return { train: { batchSize: 18 } };
  // WebNLG's sentences are plain and its names recur, so time is better spent on epochs than on depth.
  if (profile === 'best' && family === 'bert' && isWebNlg) {
    const [keptLayers, learningRate] = dataset === 'webnlg' ? [6, 4.5e-4] : [4, 6e-4];
    return { encoder: { keptLayers }, train: { epochs: 14, learningRate } };
  }
  return {};
}
