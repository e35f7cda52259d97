import { resolveSpec, type RunRequest } from '@birte/ablations';
import { pickName, UserError } from '@birte/platform';
import { datasetsOf, type ModelRow } from './definition';
import { tables } from './tables';

/** Table 1 is counted from the data, so it has no definition and needs no run. */
const tableIds = ['1', ...tables.map(({ id }) => id)];

export interface TableRun {
  dataset: string;
  request: RunRequest;
}

/** Reads a list such as `2-7,casrel` or `all`. */
export function pickTables(given: string): string[] {
  const ids = given.split(',').flatMap((part) => {
    if (part.trim().toLowerCase() === 'all') return tableIds;
    const ends = part.split(/[-–]/).map((end) => tableIds.indexOf(pickName('table', end, tableIds)));
    if (ends.length > 2 || ends[0] > ends[ends.length - 1])
      throw new UserError(`"${part}" is not a range of tables. Write one as 2-7.`);
    return tableIds.slice(ends[0], ends[ends.length - 1] + 1);
  });
  return tableIds.filter((id) => ids.includes(id));
}

/** The run behind a row. Where the paper has BERT, the profile chooses the encoder. */
export function rowRequest({ model, variant, encoder }: ModelRow, profile: string): RunRequest {
  return { model, variant, profile, ...(encoder === 'bert' ? {} : { encoder }) };
}

/** Table 7's arrows compare a row with the model that it changes. */
export function unchanged(row: ModelRow): ModelRow {
  return { ...row, variant: 'full' };
}

/** The configurations that fill the tables, each once. `datasets` replaces the paper's. */
export function tableRuns(ids: string[], options: { profile: string; datasets?: string[] }): TableRun[] {
  const runs = new Map<string, TableRun>();
  for (const { blocks, arrows } of tables.filter(({ id }) => ids.includes(id)))
    for (const { sets, rows } of blocks)
      for (const row of arrows ? [...rows.map(unchanged), ...rows] : rows)
        for (const dataset of options.datasets ?? row.only ?? sets.flatMap(datasetsOf)) {
          const request = rowRequest(row, options.profile);
          runs.set(JSON.stringify(resolveSpec(request, dataset).spec), { dataset, request });
        }
  return [...runs.values()];
}
