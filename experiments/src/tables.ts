// The tables of the BiRTE paper, and CasRel's. `sweep --tables` and `report` both read these.
import { variantNames } from '@birte/ablations';
import type { Measure, ModelRow, TableDefinition, TestSet } from './definition.ts';

export const birte = (variant = 'full'): ModelRow => ({ model: 'birte', variant, encoder: 'bert' });
export const casrel = (variant = 'full'): ModelRow => ({ model: 'casrel', variant, encoder: 'bert' });
export const etlSpan = (variant = 'full'): ModelRow => ({ model: 'etl-span', variant, encoder: 'bilstm' });

/** The model that the paper is about. */
export const paperModel: ModelRow = birte();
export const birteLstm: ModelRow = { ...birte(), encoder: 'bilstm' };
const casrelLstm: ModelRow = { ...casrel(), encoder: 'bilstm', only: ['nyt-star', 'webnlg-star'] };

const tplinker: ModelRow = { model: 'tplinker', variant: 'full', encoder: 'bert' };

const scores: Measure[] = ['precision', 'recall', 'f1'];
const starred: TestSet[] = [{ dataset: 'nyt-star' }, { dataset: 'webnlg-star' }];
const mainSets: TestSet[] = [...starred, { dataset: 'nyt' }, { dataset: 'webnlg' }];

export const tables: TableDefinition[] = [
  {
    id: '2',
    title: 'Main results',
    notes: [],
    blocks: [
      {
        id: 'main',
        sets: mainSets,
        measures: scores,
        rows: [etlSpan(), casrelLstm, casrel(), tplinker, birteLstm, birte()],
        admits: () => true,
      },
      {
        id: 'distant',
        sets: [
          { dataset: 'nyt10', match: 'partial' },
          { dataset: 'nyt11', match: 'partial' },
          { dataset: 'nyt10', match: 'exact' },
          { dataset: 'nyt11', match: 'exact' },
        ],
        measures: scores,
        rows: [casrel(), tplinker, birteLstm, birte()],
        admits: () => true,
      },
    ],
  },
  {
    id: '3',
    title: 'F1 by overlap class and by number of triples',
    notes: ['T is the number of triples in a sentence. A sentence can be both SEO and EPO.'],
    blocks: [
      {
        id: 'complex',
        sets: starred,
        measures: ['normal', 'seo', 'epo', '1', '2', '3', '4', '5+'],
        rows: [casrel(), tplinker, birte()],
      },
    ],
  },
  {
    id: '4',
    title: 'Ablations of BiRTE',
    notes: [],
    blocks: [
      {
        id: 'ablations',
        sets: mainSets,
        measures: scores,
        rows: variantNames('birte').map((variant) => birte(variant)),
        admits: ({ model }) => model === 'birte',
      },
    ],
  },
  {
    id: '5',
    title: 'F1 of ground entity extraction',
    notes: ['Ground entities are those of the first stage: subjects for s2o, objects for o2s.'],
    blocks: [
      {
        id: 'ground',
        sets: mainSets,
        measures: ['groundF1'],
        rows: [
          { ...birte(), route: 's2o' },
          { ...birte(), route: 'o2s' },
          { ...birte('s2o'), route: 's2o' },
          { ...birte('o2s'), route: 'o2s' },
        ],
      },
    ],
  },
  {
    id: '6',
    title: 'Missed triples that are due to a missed ground entity (%)',
    notes: [
      'The paper gives no formula. Ours: of the missed gold triples, the share whose ground entity the first ' +
        "stage found in none of the model's directions. Lower is better.",
    ],
    blocks: [
      {
        id: 'failures',
        sets: mainSets,
        measures: ['groundFailures'],
        rows: [etlSpan(), casrel(), birte('s2o'), birte('o2s'), birte()],
      },
    ],
  },
  {
    id: '7',
    title: 'Two directions and share-aware rates in other models',
    notes: [],
    arrows: true,
    blocks: [
      {
        id: 'transplants',
        sets: mainSets,
        measures: scores,
        rows: [etlSpan('BiDir'), casrel('BiDir'), etlSpan('SaLr'), casrel('SaLr')],
      },
    ],
  },
  {
    id: 'casrel',
    title: "CasRel's results",
    notes: [],
    blocks: [
      {
        id: 'casrel',
        sets: starred,
        measures: scores,
        rows: [{ ...casrel(), encoder: 'random' }, casrelLstm, casrel()],
      },
      {
        id: 'casrelLowOverlap',
        sets: [
          { dataset: 'ACE04', match: 'partial', folds: [1, 2, 3, 4, 5].map((fold) => `ace04-${fold}`) },
          { dataset: 'nyt10', match: 'partial' },
          { dataset: 'nyt11', match: 'partial' },
          { dataset: 'wiki-kbp', match: 'exact' },
        ],
        measures: scores,
        rows: [casrel()],
      },
    ],
  },
];
