import { resolveSpec } from '@birte/ablations';
import { profileNames, valueAt } from '@birte/config';
import { differingKeys, modelNames } from '@birte/core';
import { rowName } from '@birte/experiments';
import type { Edition } from '../edition.ts';
import type { Grid, Table } from '../table.ts';

function gridOf(model: string, dataset: string): Grid {
  const profiles = ['paper', ...profileNames.filter((profile) => profile !== 'paper')];
  const [paper, ...others] = profiles.map((profile) => resolveSpec({ model, profile }, dataset).spec);
  const departures = others.map((spec) => differingKeys(spec, paper));
  const rows = [...new Set(departures.flat())].sort().map((key) => ({
    labels: [key],
    cells: [paper, ...others].map((spec, column) => ({
      text:
        column === 0 || departures[column - 1].includes(key)
          ? [valueAt(spec, key)].flat().map(String).join('+')
          : '=',
    })),
  }));
  return {
    title: rowName({ model, variant: 'full' }),
    labels: ['Setting'],
    columns: profiles.map((name) => ({ group: '', name })),
    rows,
  };
}

/** For each model that has runs, from the very recipes that training reads. */
export function departureTable({ shown }: Edition): Table {
  const [{ dataset }] = shown;
  return {
    id: 'departures',
    title: 'How each profile departs from the paper',
    grids: modelNames
      .filter((model) => shown.some((one) => one.model === model))
      .map((model) => gridOf(model, dataset.name)),
    notes: [`Settings on ${dataset.label}, with each profile's own encoder. = is the value under paper.`],
    commands: [],
  };
}
