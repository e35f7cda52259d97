import { tables } from '@birte/experiments';
import { familiesOf, type Family, type SentencesOf } from './comparisons.ts';
import type { Edition } from './edition.ts';
import { breakdownPlots } from './plots/breakdowns.ts';
import type { Picture } from './plots/draw.ts';
import { effectPlots } from './plots/effects.ts';
import { learningCurvePlots } from './plots/learning-curves.ts';
import type { Table } from './table.ts';
import { differenceTable, verdictTable } from './tables/claim-tables.ts';
import { configurationTable } from './tables/configuration-table.ts';
import { type DatasetCounts, datasetTable } from './tables/dataset-table.ts';
import { departureTable } from './tables/departure-table.ts';
import { relationTable } from './tables/relation-table.ts';
import { scoreTable, typedTables, unseenTable } from './tables/score-tables.ts';

/** What an edition has as files. All but the papers' tables are left out where they would be empty. */
export interface Contents {
  edition: Edition;
  families: Family[];
  papers: Table[];
  /** The verdicts, and the differences that they rest on. */
  claims: Table[];
  typed: Table[];
  details: Table[];
  effects: Picture[];
  learningCurves: Picture[];
  breakdowns: { dataset: string; plots: Picture[] }[];
}

export function contentsOf(edition: Edition, counts: DatasetCounts[], sentencesOf: SentencesOf): Contents {
  const families = familiesOf(edition, sentencesOf);
  const details =
    edition.shown.length > 0 ? [unseenTable, relationTable, configurationTable, departureTable] : [];
  return {
    edition,
    families,
    papers: [datasetTable(edition, counts), ...tables.map((definition) => scoreTable(edition, definition))],
    claims: families.length > 0 ? [verdictTable(edition, families), differenceTable(edition, families)] : [],
    typed: typedTables(edition),
    learningCurves: learningCurvePlots(edition),
    details: details.map((tableOf) => tableOf(edition)),
    effects: effectPlots(edition, families),
    breakdowns: breakdownPlots(edition),
  };
}
