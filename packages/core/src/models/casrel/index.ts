import { cascadeFaults } from '../cascade.ts';
import type { ModelDefinition } from '../definition.ts';
import {
  cascade,
  denseCascade,
  gloveBilstm,
  paperEncoders,
  sharedForDataset,
  quickRecipe,
  type Recipe,
  shortRecipe,
} from '../recipes.ts';
import { casrelNetwork } from './network.ts';

/** The paper describes its released code. */
const paper: Recipe = {
  encoder: 'bert',
  settings: [cascade, { train: { learningRate: 2e-5, schedule: 'constant', patience: 7, clipNorm: null } }],
  byEncoder: { ...paperEncoders, bilstm: [...gloveBilstm, { train: { learningRate: 2e-3 } }] },
};

// Both were chosen on the dev splits of WebNLG* and WebNLG.
const quick = quickRecipe(2, 1e-2, ...denseCascade);
const short = shortRecipe(paper, 3e-4, ...denseCascade, { train: { epochs: 6 } });

export const casrel: ModelDefinition = {
  ignores: ['network.width', 'train.shared'],
  recipes: { quick, short, best: short, paper, released: paper },
  forDataset: sharedForDataset,
  faults: cascadeFaults,
  network: casrelNetwork,
};
