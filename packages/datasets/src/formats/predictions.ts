// Predictions beside their gold triples, as the released code of ETL-Span, CasRel and BiRTE writes them.
import { z } from 'zod';
import { ourUnits, tripleList } from './birte.ts';
import { type JsonFormat, jsonFormat } from './format.ts';

const schema = z.object({
  text: z.string(),
  predict: tripleList.optional(),
  triple_list_pred: tripleList.optional(),
  truth: tripleList.optional(),
  triple_list_gold: tripleList.optional(),
  triple_list: tripleList.optional(),
  triples: tripleList.optional(),
});

export const predictions: JsonFormat = {
  readsPredictions: true,
  ...jsonFormat(
    'predictions',
    (record) => 'predict' in record || 'triple_list_pred' in record,
    schema,
    ({ text, predict, triple_list_pred, truth, triple_list_gold, triple_list, triples }) => {
      const predicted = { triples: (predict ?? triple_list_pred)! };
      const gold = truth ?? triple_list_gold ?? triple_list ?? triples;
      return [
        { text, triples: gold ?? [], predicted, status: gold ? undefined : 'predicted', units: ourUnits },
      ];
    },
  ),
};
