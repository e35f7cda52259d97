// What section 4.2 of the paper concludes, as comparisons that the report can test.
import type { Measure, ModelRow } from './definition.ts';
import { birte, birteLstm, casrel, etlSpan } from './tables.ts';

export interface Claim {
  statement: string;
  measure: Measure;
  /** Each row is compared with its reference. The claim holds if every comparison does. */
  comparisons: [row: ModelRow, reference: ModelRow][];
  /** Which of the two the paper expects to be better. */
  better: 'row' | 'reference';
}

function ablation(statement: string, variants: string[], measure: Measure = 'f1'): Claim {
  const comparisons = variants.map((variant): [ModelRow, ModelRow] => [birte(variant), birte()]);
  return { statement, measure, comparisons, better: 'reference' };
}

function transplant(statement: string, variant: string): Claim {
  const comparisons = [casrel, etlSpan].map((model): [ModelRow, ModelRow] => [model(variant), model()]);
  return { statement, measure: 'f1', comparisons, better: 'row' };
}

export const claims: Claim[] = [
  ablation('Two directions beat one', ['s2o', 'o2s']),
  ablation('Two directions raise recall', ['s2o', 'o2s'], 'recall'),
  {
    statement: 'Two directions find better ground entities',
    measure: 'groundF1',
    comparisons: (['s2o', 'o2s'] as const).map((route) => [
      { ...birte(route), route },
      { ...birte(), route },
    ]),
    better: 'reference',
  },
  ablation('Two directions owe fewer misses to ground entities', ['s2o', 'o2s'], 'groundFailures'),
  ablation('A shared encoder beats pipelines', ['FinePipeline', 'CoarsePipeline']),
  ablation('Share-aware rates beat one rate', ['OneLr']),
  {
    statement: 'The other mapping functions also beat one rate',
    measure: 'f1',
    comparisons: ['uif', 'tru'].map((variant) => [birte(variant), birte('OneLr')]),
    better: 'row',
  },
  ablation('The identity is the best mapping function', ['uif', 'tru']),
  ablation('1/0 tags beat BIO', ['BIO']),
  ablation('Two directions beat classifying every pair', ['2step']),
  ablation('Biaffine beats linear', ['Linear']),
  {
    statement: 'BiRTE beats CasRel and ETL-Span',
    measure: 'f1',
    comparisons: [
      [casrel(), birte()],
      [etlSpan(), birteLstm],
    ],
    better: 'reference',
  },
  transplant('A second direction helps other models', 'BiDir'),
  transplant('Share-aware rates help other models', 'SaLr'),
];
