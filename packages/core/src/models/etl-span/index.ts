import { cascadeFaults } from '../cascade.ts';
import type { ModelDefinition } from '../definition.ts';
import {
  cascade,
  denseCascade,
  gloveBilstm,
  narrow,
  paperEncoders,
  sharedForDataset,
  quickRecipe,
  type Recipe,
} from '../recipes.ts';
import { etlSpanNetwork } from './network.ts';

/** The paper describes its released code. It has no BERT, and is short already. */
const paper: Recipe = {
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
};

export const etlSpan: ModelDefinition = {
  aliases: ['etlspan', 'etl'],
  ignores: ['network.pooling', 'train.shared'],
  recipes: {
    quick: quickRecipe(2, 1e-2, ...denseCascade, narrow),
    short: paper,
    best: paper,
    paper,
    released: paper,
  },
  forDataset: sharedForDataset,
  faults: cascadeFaults,
  network: etlSpanNetwork,
};
