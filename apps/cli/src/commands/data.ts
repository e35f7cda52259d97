import { notice, pickName } from '@birte/platform';
import type { Command } from 'commander';

const DATA = 'a dataset of "birte data list", or a file or folder in any format of docs/data.md';

export function addDataCommand(program: Command): void {
  const data = program.command('data').description('list, fetch, check and convert datasets');
  const examples = (...lines: string[]): string =>
    `\nExamples:\n${lines.map((line) => `  birte data ${line}`).join('\n')}`;
  data.addHelpText('after', examples('list', 'check sample', 'convert labels.csv --out labels.jsonl'));

  data
    .command('list')
    .description('show the catalog, and which splits are at hand')
    .option('--json', 'print one JSON value')
    .addHelpText('after', examples('list'))
    .action(async (options: { json?: boolean }) =>
      (await import('../data/catalog.ts')).listDatasets(options),
    );

  data
    .command('fetch')
    .description('download and verify the splits that are missing')
    .argument('[names...]', 'datasets of the catalog (default: all that can be downloaded)')
    .option('--json', 'print one JSON value')
    .addHelpText('after', examples('fetch webnlg-star nyt-star'))
    .action(async (names: string[], options: { json?: boolean }) =>
      (await import('../data/catalog.ts')).fetchDatasets(names, options),
    );

  data
    .command('check')
    .description('count what a dataset holds, and find what could not be learnt')
    .argument('<data>', DATA)
    .option('--json', 'print one JSON value')
    .addHelpText('after', examples('check sample', 'check labels.csv --json'))
    .action(async (path: string, options: { json?: boolean }) =>
      (await import('../data/check.ts')).check(path, options),
    );

  data
    .command('convert')
    .description('write any format as our JSON Lines, with offsets')
    .argument('<data>', DATA)
    .option('--out <path>', 'a file, or a folder for several splits (default: standard output)')
    .option('--split <name>', 'only train, dev or test, as a run would use it')
    .option('--texts', 'only the texts, one a line, as "birte extract" reads them')
    .addHelpText(
      'after',
      examples('convert labels.csv --out labels.jsonl', 'convert sample --split test --texts'),
    )
    .action(async (path: string, options: { out?: string; split?: string; texts?: boolean }) => {
      const { convertData, splitNames } = await import('@birte/datasets');
      const split = options.split === undefined ? undefined : pickName('split', options.split, splitNames);
      const { written, notes } = await convertData(path, { ...options, split });
      notes.forEach((note) => notice(note));
      for (const { file, texts } of written) if (file) notice(`Wrote ${texts} texts to ${file}.`);
    });
}
