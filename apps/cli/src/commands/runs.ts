import type { Command } from 'commander';
import { examples, repeatable } from './run-flags.ts';
import { RUN_ARGUMENT } from './steer.ts';

function withFilters(command: Command): Command {
  for (const name of ['dataset', 'model', 'variant', 'profile'])
    command.option(`--${name} <list>`, `only runs with this ${name}`, repeatable);
  return command;
}

export function addRunsCommand(program: Command): void {
  const work = (): Promise<typeof import('../runs/list.ts')> => import('../runs/list.ts');
  const runs = program
    .command('runs')
    .description('list, export, import or delete runs')
    .addHelpText(
      'after',
      examples(
        'runs --dataset=sample --status=done',
        'runs export --profile=quick --out results.jsonl',
        'runs import results.jsonl',
        'runs delete 3f9a 07c1',
      ),
    );
  withFilters(runs.command('list', { isDefault: true }))
    .description('list runs')
    .option('--sort <order>', 'age, with the oldest first (the default), or dev, with the best dev F1 first')
    .option('--status <list>', 'queued, running, done, failed, diverged or cancelled', repeatable)
    .option('--json', 'print one JSON value')
    .action(async (flags) => (await work()).listRuns(flags));
  withFilters(runs.command('export'))
    .description('write finished runs as JSON Lines, without any text of their datasets')
    .option('--out <file>', 'add them to this file (default: stdout)')
    .action(async (flags) => (await work()).exportRuns(flags));
  runs
    .command('import')
    .description('add exported runs, which then need no training here')
    .argument('<file...>')
    .option('--json', 'print one JSON value')
    .action(async (files, flags) => (await work()).importRuns(files, flags));
  runs
    .command('delete')
    .description('remove runs: their results, logs and weights')
    .argument('<run...>', RUN_ARGUMENT)
    .option('--dry-run', 'say what would go, and delete nothing')
    .option('--json', 'print one JSON value')
    .action(async (given, flags) => (await import('../runs/delete.ts')).deleteNamedRuns(given, flags));
}
