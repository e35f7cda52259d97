import type { ProfileName, Settings } from '@birte/config';
import {
  dense,
  gloveBilstm,
  isWebNlg,
  narrow,
  paperEncoders,
  sharedForDataset,
  quickPace,
  quickRecipe,
  type Recipe,
  type RecipeContext,
  shortRecipe,
  thorough,
} from '../recipes.ts';
import type { BirteSpec } from './settings.ts';

const paper: Recipe = {
  encoder: 'bert',
  settings: [],
  // The paper gives no rate for its BiLSTM. BERT's would barely move an encoder that starts untrained.
  byEncoder: { ...paperEncoders, bilstm: [...gloveBilstm, { train: { learningRate: 5e-3 } }] },
};

const releasedCode: Settings<BirteSpec> = {
  network: { pooling: 'ends', pooler: true, exchange: 'sequential' },
  train: { negatives: false, shared: 'encoder', lossAverage: 'token' },
};

const summedRelations: Settings<BirteSpec> = { train: { relationLoss: 'sum', relationWeight: 0.175 } };

// These three were chosen on the dev splits of WebNLG* and WebNLG.
const quick = quickRecipe(5, 1e-2, dense, summedRelations, narrow);
const short = shortRecipe(paper, 7.5e-4, dense, summedRelations, { train: { epochs: 8 } });

/** The variant `2step`, with all that helped on dev. */
const bestNetwork: Settings<BirteSpec> = {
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
};

const best: Recipe = {
  encoder: 'bert',
  settings: [...short.settings, thorough, bestNetwork],
  byEncoder: {
    bert: [{ train: { learningRate: 3.6e-4 } }],
    random: [{ encoder: { pretrained: false }, train: { learningRate: 3.6e-4 } }],
    bilstm: [...quick.byEncoder.bilstm, quickPace, narrow, { train: { learningRate: 3e-2 } }],
  },
};

export const recipes: Record<ProfileName, Recipe> = {
  quick,
  short,
  best,
  paper,
  released: { ...paper, settings: [releasedCode] },
};

export function forDataset(context: RecipeContext): Settings {
  const { profile, encoder, dataset } = context;
  // The paper trains on the NYT family at batch 18.
  if (['paper', 'released'].includes(profile) && ['nyt', 'nyt-star', 'nyt10', 'nyt11'].includes(dataset))
    return { train: { batchSize: 18 } };
  // WebNLG's sentences are plain and its names recur, so time is better spent on epochs than on depth.
  if (profile === 'best' && encoder === 'bert' && isWebNlg(dataset)) {
    const [keptLayers, learningRate] = dataset === 'webnlg' ? [6, 4.5e-4] : [4, 6e-4];
    return { encoder: { keptLayers }, train: { epochs: 14, learningRate } };
  }
  return sharedForDataset(context);
}
