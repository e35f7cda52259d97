import type { Settings } from '@birte/config';
import { CASCADE_SETTINGS } from '../../token-pairs/targets.ts';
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
import { tplinkerNetwork } from './network.ts';
import { tplinkerSettings, type TplinkerSpec } from './settings.ts';

const released: Settings<TplinkerSpec> = {
  network: { dropout: 0, initialDeviation: null },
  train: { learningRate: 5e-5, schedule: 'cosineRestarts', clipNorm: null, linkWarmup: 6001 },
};

/** The paper describes its released code. */
const paper: Recipe = {
  encoder: 'bert',
  settings: [tokenPairs, released],
  byEncoder: { ...paperEncoders, bilstm: [...gloveBilstm, { train: { learningRate: 1e-3 } }] },
};

const sampled: Settings<TplinkerSpec> = {
  network: { taggerBias: -5, relationBias: -7 },
  train: { otherPairs: 12, relationWeight: 0.1 },
};

// Neither is tuned: they have the pace of CasRel's.
const quick = quickRecipe(1, 1e-2, tokenPairs, dense, sampled);
const short = shortRecipe(paper, 1.5e-4, tokenPairs, dense, sampled, { train: { epochs: 6 } });

export const tplinker: ModelDefinition<TplinkerSpec> = {
  settings: { train: tplinkerSettings },
  ignores: CASCADE_SETTINGS,
  recipes: { quick, short, best: short, paper, released: paper },
  forDataset: sharedForDataset,
  faults: () => [],
  network: tplinkerNetwork,
};
