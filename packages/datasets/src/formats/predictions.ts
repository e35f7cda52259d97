// Predictions beside their gold triples, as ETL-Span's and CasRel's released code write them.
import { z } from 'zod';
import { tripleList } from './birte.ts';
import { jsonFormat } from './format.ts';

export const predictAndTruth = jsonFormat(
  'predictions',
  ['predict'],
  z.object({ text: z.string(), predict: tripleList, truth: tripleList.optional() }),
  ({ text, predict, truth }) => [
    truth ? { text, triples: truth, predicted: predict } : { text, triples: predict },
  ],
);

export const casrelResults = jsonFormat(
  'predictions',
  ['triple_list_pred'],
  z.object({ text: z.string(), triple_list_pred: tripleList, triple_list_gold: tripleList }),
  ({ text, triple_list_pred, triple_list_gold }) => [
    { text, triples: triple_list_gold, predicted: triple_list_pred },
  ],
);
