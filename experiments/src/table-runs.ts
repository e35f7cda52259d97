import { resolveSpec, type RunRequest } from '@birte/ablations';
import { catalogName } from '@birte/datasets';
import { pickName, UserError } from '@birte/platform';
import { type Block, datasetsOf, type ModelRow, type TableDefinition } from './definition.ts';
import { tables } from './tables.ts';

/** Table 1 is counted from the data, so it has no definition and needs no run. */
const tableIds = ['1', ...tables.map(({ id }) => id)];

interface TableRun {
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

/** A dataset that has columns in the table gets the paper's rows for it. Any other gets the first block's. */
function datasetsFor({ blocks }: TableDefinition, block: Block, row: ModelRow, given?: string[]): string[] {
  const inBlock = ({ sets }: Block): string[] => sets.flatMap(datasetsOf);
  const papers = row.only ?? inBlock(block);
  if (!given) return papers;
  return given.filter((dataset) => {
    const name = catalogName(dataset) ?? dataset;
    return blocks.flatMap(inBlock).includes(name) ? papers.includes(name) : block === blocks[0];
  });
}

/** The configurations that fill the tables, each once. `datasets` replaces the paper's. */
export function tableRuns(ids: string[], options: { profile: string; datasets?: string[] }): TableRun[] {
  const runs = new Map<string, TableRun>();
  for (const table of tables.filter(({ id }) => ids.includes(id)))
    for (const block of table.blocks)
      for (const row of table.arrows ? [...block.rows.map(unchanged), ...block.rows] : block.rows)
        for (const dataset of datasetsFor(table, block, row, options.datasets)) {
          const request = rowRequest(row, options.profile);
          const { spec } = resolveSpec(request, catalogName(dataset) ?? dataset);
          runs.set(JSON.stringify(spec), { dataset, request });
        }
  return [...runs.values()];
}
