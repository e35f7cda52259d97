import { catalog, catalogName, fetchFiles, presentFiles, sampleEntry } from '@birte/datasets';
import { pickName } from '@birte/platform';
import { columns, printResult } from '../output.ts';

const entries = [sampleEntry, ...catalog];

export function listDatasets(options: { json?: boolean }): void {
  const rows = entries.map((entry) => {
    const { name, label, match, credit, download } = entry;
    const source = entry === sampleEntry ? 'bundled' : download ? 'download' : 'you supply it';
    return { name, label, match, source, splits: Object.keys(presentFiles(entry)), credit };
  });
  printResult(options, rows, () =>
    columns([
      ['name', 'label', 'match', 'source', 'at hand', 'credit'],
      ...rows.map(({ name, label, match, source, splits, credit }) => [
        name,
        label,
        match,
        source,
        splits.join(' ') || '-',
        credit,
      ]),
    ]),
  );
}

export async function fetchDatasets(given: string[], options: { json?: boolean }): Promise<void> {
  const names = given.map((name) =>
    pickName(
      'dataset',
      catalogName(name) ?? name,
      entries.map((entry) => entry.name),
    ),
  );
  const wanted = entries.filter(({ name, download }) => (names.length > 0 ? names.includes(name) : download));
  const rows: { name: string; files: string[] }[] = [];
  for (const entry of wanted)
    rows.push({ name: entry.name, files: Object.values(await fetchFiles(entry)).flat() });
  printResult(options, rows, () =>
    columns(rows.flatMap(({ name, files }) => files.map((file) => [name, file]))),
  );
}
