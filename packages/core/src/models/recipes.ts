// What the models' recipes have in common. A recipe is what a profile means for one model.
import type { ProfileName, Settings } from '@birte/config';

/** What `--encoder` can name: a pretrained checkpoint, the BiLSTM, or a BERT with random weights. */
export type EncoderChoice = 'bert' | 'bilstm' | 'random';

export interface Recipe {
  /** The encoder used when none is asked for. */
  encoder: EncoderChoice;
  /** Applied in order, and then the encoder's own. */
  settings: Settings[];
  byEncoder: Record<EncoderChoice, Settings[]>;
}

const bilstm: Settings = { encoder: { kind: 'bilstm', name: null, pretrained: false } };
export const gloveBilstm: Settings[] = [bilstm, { encoder: { glove: 'glove.840B.300d' } }];
export const paperEncoders: Recipe['byEncoder'] = {
  bert: [],
  bilstm: gloveBilstm,
  random: [{ encoder: { pretrained: false } }],
};

/** CasRel and ETL-Span train at one rate, which is half of `learningRate`: see their variant SaLr. */
export const cascade: Settings = {
  network: { routes: ['s2o'], pooling: 'ends', dropout: 0 },
  train: { negatives: false, lossAverage: 'token', rateRule: 'one', sharedBy: 2, shared: 'encoder' },
};

/** A model of token pairs has one rate, and its entities may nest. */
export const tokenPairs: Settings = { network: { decoder: 'nested' }, train: { sharedBy: 1 } };

export const quickPace: Settings = {
  train: { batching: 'length', epochs: 15, minSteps: 900, batchSize: 32 },
};

/** Trains on every entity and pair of a sentence at each step, and starts from expecting few of them. */
export const dense: Settings = {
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
export function quickRecipe(sharedBy: number, bilstmRate: number, ...settings: Settings[]): Recipe {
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

export const denseCascade: Settings[] = [cascade, dense, { network: { relationBias: -7 } }];

/** Accepts any mention of an entity, and makes more of the rare relations. */
export const thorough: Settings = { train: { mentions: 'all', rareBoost: 0.25 } };
export const narrow: Settings = { network: { width: 64 } };

/** A model's own layers and sizes, with dense supervision, which needs far fewer epochs. */
export function shortRecipe(paper: Recipe, bertRate: number, ...own: Settings[]): Recipe {
  const { bilstm, random } = paper.byEncoder;
  const rate: Settings = { train: { learningRate: bertRate } };
  const batches: Settings = { train: { batching: 'random', batchSize: 16, minSteps: 300 } };
  return {
    encoder: 'bert',
    settings: [...own, batches],
    byEncoder: { bert: [rate], random: [...random, rate], bilstm },
  };
}

export const isWebNlg = (dataset: string): boolean => ['webnlg', 'webnlg-star'].includes(dataset);

/** What a profile is asked for with. */
export interface RecipeContext {
  profile: ProfileName;
  encoder: EncoderChoice;
  dataset: string;
}

/** The papers' datasets and the sample, whose texts are each scored as a whole. */
const BENCHMARKS = /^(webnlg(-star)?|nyt(-star|10|11)?|wiki-kbp|ace04|sample)$/;

/** What every model's recipes change for a dataset. */
export function sharedForDataset({ profile, dataset }: RecipeContext): Settings {
  if (profile === 'paper' || profile === 'released') return {};
  if (!BENCHMARKS.test(dataset)) return { train: { paragraphs: true } };
  // WebNLG's labels do not say which mention is meant. Where labels do, training on every one would blur the offsets.
  return profile === 'quick' && isWebNlg(dataset) ? thorough : {};
}
