import type { Settings } from '@birte/config';
import { CASCADE_SETTINGS, tokenPairSettings, type TokenPairSpec } from '../../token-pairs/targets.ts';
import type { ModelDefinition } from '../definition.ts';
import {
  dense,
  gloveBilstm,
  paperEncoders,
  quickRecipe,
  type Recipe,
  sharedForDataset,
  shortRecipe,
  tokenPairs,
} from '../recipes.ts';
import { onerelNetwork } from './network.ts';

/** The paper describes its released code. It has no BiLSTM, which trains at TPLinker's rate. */
const paper: Recipe = {
  encoder: 'bert',
  settings: [
    tokenPairs,
    {
      network: { dropout: 0.2, initialDeviation: null },
      train: { epochs: 200, learningRate: 1e-5, schedule: 'constant', clipNorm: null },
    },
  ],
  byEncoder: { ...paperEncoders, bilstm: [...gloveBilstm, { train: { learningRate: 1e-3 } }] },
};

const sampled: Settings<TokenPairSpec> = { network: { relationBias: -8 }, train: { otherPairs: 60 } };

// Neither is tuned: they have the pace of CasRel's.
const quick = quickRecipe(1, 1e-2, tokenPairs, dense, sampled, { network: { width: 128 } });
const short = shortRecipe(paper, 1.5e-4, tokenPairs, dense, sampled, { train: { epochs: 6 } });

export const onerel: ModelDefinition<TokenPairSpec> = {
  settings: { train: tokenPairSettings },
  ignores: CASCADE_SETTINGS,
  recipes: { quick, short, best: short, paper, released: paper },
  forDataset: sharedForDataset,
  faults: () => [],
  network: onerelNetwork,
};
