import type { OverlapCounts } from '@birte/datasets';
import { birteCounts, sourceNotes } from '@birte/experiments';
import { datasetLabel, type Edition } from '../edition.ts';
import type { Row, Table } from '../table.ts';
import { countCell } from './cells.ts';

/** A dataset's sentences by overlap class. A split that is not at hand is left out. */
export interface DatasetCounts {
  name: string;
  /** Null for the benchmarks of the paper's Table 1, whose files the catalog pins. */
  checksum: string | null;
  splits: Partial<Record<'train' | 'test', OverlapCounts>>;
}

/** The benchmarks that the paper's Table 1 describes. */
export const describedDatasets = Object.keys(birteCounts);

const categories = [
  ['Normal', 'normal'],
  ['EPO', 'epo'],
  ['SEO', 'seo'],
  ['All', 'sentences'],
] as const;

export function datasetTable(edition: Edition, counted: DatasetCounts[]): Table {
  const { own } = edition;
  const columns = (own ? [own.name] : describedDatasets).flatMap((name) => {
    const found = counted.find((one) => one.name === name && one.checksum === (own?.checksum ?? null));
    return (['train', 'test'] as const).map((split) => ({ name, split, counts: found?.splits[split] }));
  });
  const rows = categories.flatMap(([label, key], index): Row[] => {
    const ours = {
      labels: [label, 'counted'],
      cells: columns.map(({ counts }) => (counts ? countCell(counts[key]) : null)),
    };
    if (own) return [ours];
    const cells = columns.map(({ name, split }) => countCell(birteCounts[name][split][index]));
    return [ours, { labels: [label, 'quoted'], quoted: true, cells }];
  });
  const lacking = [...new Set(columns.filter(({ counts }) => !counts).map(({ name }) => name))];
  return {
    id: 'table-1',
    number: 'Table 1',
    title: 'Sentences by overlap class',
    grids: [
      {
        labels: ['Class', 'Source'],
        columns: columns.map(({ name, split }) => ({
          group: datasetLabel(edition, name),
          dataset: datasetLabel(edition, name),
          name: split === 'train' ? 'Train' : 'Test',
        })),
        rows,
      },
    ],
    notes: [
      'EPO is entity pair overlap and SEO single entity overlap. A sentence can be both.',
      ...(own && lacking.length > 0 ? ['The data that these runs used is not at hand, or has changed.'] : []),
      ...(own ? [] : sourceNotes('1')),
    ],
    commands: own || lacking.length === 0 ? [] : [`birte data fetch ${lacking.join(' ')}`],
  };
}
