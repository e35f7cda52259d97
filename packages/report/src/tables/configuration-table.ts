import type { Configuration } from '../configurations.ts';
import type { Edition } from '../edition.ts';
import { readingOf } from '../measures.ts';
import { slotName } from '../setup.ts';
import type { Row, Table } from '../table.ts';
import { legendNotes, measuredCell } from './cells.ts';

function remarks(edition: Edition, configuration: Configuration): string {
  const { lost, runs, vintage } = configuration;
  const isSetAside = runs.length > 0 && !edition.shown.includes(configuration);
  return [
    isSetAside ? 'set aside' : '',
    vintage,
    ...lost.map(({ spec, status }) => `seed ${spec.seed} ${status}`),
  ]
    .filter(Boolean)
    .join('; ');
}

/** Every configuration of an edition, so that each figure can be traced and no run goes unseen. */
export function configurationTable(edition: Edition): Table {
  const rows = edition.configurations.map((configuration): Row => {
    const { dataset, setup, configId, runs } = configuration;
    return {
      labels: [slotName(configuration), setup.encoder, dataset.label, configId],
      cells: [
        runs.length > 0 ? measuredCell([configuration], readingOf('f1')) : null,
        { text: runs.map(({ spec }) => spec.seed).join(' ') },
        { text: remarks(edition, configuration) },
      ],
    };
  });
  const columns = ['F1', 'Seeds', 'Remarks'].map((name) => ({ group: '', name }));
  const grids = [{ labels: ['Model', 'Encoder', 'Dataset', 'Configuration'], columns, rows }];
  return {
    id: 'configurations',
    title: 'Configurations',
    grids,
    notes: [
      'A figure averages the runs of one configuration. Where several fit a cell, it shows the one that ' +
        "today's code and profile would train, or else the newest results version with most seeds. The others " +
        'are set aside.',
      ...legendNotes(grids),
    ],
    commands: [],
  };
}
