import { variantNames } from '@birte/ablations';
import { modelNames } from '@birte/core';
import { catalog, type DatasetRef } from '@birte/datasets';
import { datasetsOf, type ModelRow, rowName, tables } from '@birte/experiments';
import { byPrecedence, type Configuration } from './configurations.ts';
import { sortBy, uniqueBy } from './grouping.ts';
import { rowSlot, type Setup, type Slot, slotKey } from './setup.ts';

/** One copy of the tables: a profile on the papers' datasets, or on one other dataset. */
export interface Edition {
  profile: string;
  /** Null for the papers' datasets. */
  own: DatasetRef | null;
  /** Says which profile and data its figures are from. */
  label: string;
  /** What the page's address calls it. */
  id: string;
  /** Where its files go; empty for the top. */
  folder: string;
  /** In the tables' order, with those that lost a cell to another. */
  configurations: Configuration[];
  /** The one configuration that each slot shows on each dataset. */
  shown: Configuration[];
}

export const paperDatasets = [
  ...new Set(tables.flatMap(({ blocks }) => blocks.flatMap(({ sets }) => sets.flatMap(datasetsOf)))),
];

const tableRows = tables.flatMap(({ blocks }) => blocks.flatMap(({ rows }) => rows));

/** Sort keys that put unknown names last, in alphabetical order. */
function rank(known: readonly string[], name: string): [number, string] {
  return [known.includes(name) ? known.indexOf(name) : known.length, name];
}

export function arrange(given: Configuration[]): Pick<Edition, 'configurations' | 'shown'> {
  const configurations = sortBy(byPrecedence(given), ({ dataset, model, variant, setup }) => [
    paperDatasets.indexOf(dataset.name),
    setup.overrides,
    ...rank(modelNames, model),
    setup.key,
    ...rank(variantNames(model), variant),
  ]);
  const finished = configurations.filter(({ runs }) => runs.length > 0);
  return { configurations, shown: uniqueBy(finished, (one) => `${one.dataset.name} ${slotKey(one)}`) };
}

export function findShown({ shown }: Edition, slot: Slot, dataset: string): Configuration | undefined {
  return shown.find(
    (one) =>
      one.dataset.name === dataset &&
      one.variant === slot.variant &&
      one.model === slot.model &&
      one.setup.key === slot.setup.key,
  );
}

export function datasetLabel({ own }: Edition, dataset: string): string {
  return own?.label ?? catalog.find(({ name }) => name === dataset)?.label ?? dataset;
}

/** The shown configurations of each dataset that has any. */
export function shownByDataset({
  shown,
}: Edition): { dataset: DatasetRef; configurations: Configuration[] }[] {
  return uniqueBy(shown, ({ dataset }) => dataset.name).map(({ dataset }) => ({
    dataset,
    configurations: shown.filter((one) => one.dataset.name === dataset.name),
  }));
}

const isSameModel = (row: ModelRow, slot: Slot): boolean =>
  row.model === slot.model && row.variant === slot.variant;

/** The setups, beyond the papers' own, under which any of these rows was trained. */
export function extraSetups({ shown, profile }: Edition, rows: ModelRow[] = tableRows): Setup[] {
  const standard = new Set(tableRows.map((row) => slotKey(rowSlot(row, profile, null))));
  const extras = shown.filter(
    (one) => !standard.has(slotKey(one)) && rows.some((row) => isSameModel(row, one)),
  );
  const setups = uniqueBy(extras, ({ setup }) => setup.key).map(({ setup }) => setup);
  return sortBy(setups, ({ overrides, key }) => [overrides, key]);
}

/** A row for each trained model and variant that the papers' tables lack, such as one from another branch. */
export function unlistedRows({ shown }: Edition): ModelRow[] {
  const unlisted = shown.filter((one) => !tableRows.some((row) => isSameModel(row, one)));
  return uniqueBy(unlisted, rowName).map(({ model, variant }) => ({ model, variant, encoder: 'bert' }));
}

/** More models than this fit in no plot or table of relations. */
export const MOST_MAIN_MODELS = 8;

/** What the breakdowns compare: the unchanged models, or else whatever was trained. Overrides come last. */
export function mainModels(configurations: Configuration[]): Configuration[] {
  const unchanged = configurations.filter(({ variant }) => variant === 'full');
  return (unchanged.length > 0 ? unchanged : configurations).slice(0, MOST_MAIN_MODELS);
}
