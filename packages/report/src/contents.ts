import { tables } from '@birte/experiments';
import { familiesOf } from './comparisons';
import type { Edition } from './edition';
import { breakdownPlots } from './plots/breakdowns';
import type { Picture } from './plots/draw';
import { effectPlots } from './plots/effects';
import type { Table } from './table';
import { differenceTable, verdictTable } from './tables/claim-tables';
import { configurationTable } from './tables/configuration-table';
import { type DatasetCounts, datasetTable } from './tables/dataset-table';
import { relationTable } from './tables/relation-table';
import { scoreTable, unseenTable } from './tables/score-tables';

/** What an edition has as files. All but the papers' tables are left out where they would be empty. */
export interface Contents {
  edition: Edition;
  papers: Table[];
  /** The verdicts, and the differences that they rest on. */
  claims: Table[];
  details: Table[];
  effects: Picture[];
  breakdowns: { dataset: string; plots: Picture[] }[];
}

export function contentsOf(edition: Edition, counts: DatasetCounts[]): Contents {
  const families = familiesOf(edition);
  const details = edition.shown.length > 0 ? [unseenTable, relationTable, configurationTable] : [];
  return {
    edition,
    papers: [datasetTable(edition, counts), ...tables.map((definition) => scoreTable(edition, definition))],
    claims: families.length > 0 ? [verdictTable(edition, families), differenceTable(edition, families)] : [],
    details: details.map((tableOf) => tableOf(edition)),
    effects: effectPlots(edition, families),
    breakdowns: breakdownPlots(edition),
  };
}
