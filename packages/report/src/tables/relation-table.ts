import type { Configuration } from '../configurations.ts';
import { type Edition, mainModels, MOST_MAIN_MODELS, shownByDataset } from '../edition.ts';
import { sortBy } from '../grouping.ts';
import { f1Of } from '../measures.ts';
import { slotTitle } from '../setup.ts';
import { type Grid, SEEDS, type Table } from '../table.ts';
import { countCell, legendNotes, markBest, measuredCell, seedsCell } from './cells.ts';
import { MEANS } from './score-tables.ts';

function relationGrid(title: string, models: Configuration[]): Grid {
  const inTest = Object.entries(models[0].runs[0].result.test.byRelation).filter(([, { gold }]) => gold > 0);
  const rows = sortBy(inTest, ([relation, { gold }]) => [-gold, relation]).map(([relation, { gold }]) => {
    const cells = models.map((model) => measuredCell([model], (test) => f1Of(test.byRelation[relation])));
    markBest(cells);
    return {
      labels: [relation],
      cells: [countCell(gold), ...cells.flatMap((cell) => [cell, seedsCell([cell])])],
    };
  });
  const columns = models.flatMap((model) => ['F1', SEEDS].map((name) => ({ group: slotTitle(model), name })));
  return { title, labels: ['Relation'], columns: [{ group: '', name: 'Gold' }, ...columns], rows };
}

export function relationTable(edition: Edition): Table {
  const grids = shownByDataset(edition).map(({ dataset, configurations }) =>
    relationGrid(dataset.label, mainModels(configurations)),
  );
  return {
    id: 'relations',
    title: 'F1 by relation',
    grids,
    notes: [
      `Gold is the number of test triples with that relation. At most ${MOST_MAIN_MODELS} models are shown.`,
      MEANS,
      ...legendNotes(grids),
    ],
    commands: [],
  };
}
