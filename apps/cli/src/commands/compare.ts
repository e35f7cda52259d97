import type { Command } from 'commander';
import { examples } from './run-flags.ts';

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('test F1 of A minus that of B, with a 95% interval and p')
    .argument(
      '<a>',
      'a file of predictions, the id of a run or a configuration, or names such as BIO or casrel,train.epochs=3',
    )
    .argument('<b>')
    .option('--dataset <name>', 'of the configurations that are given by names')
    .option('--profile <name>', 'likewise')
    .option('--gold <file>', 'the gold triples, for files that do not hold them')
    .option('--match <rule>', 'as for score (default: the dataset’s own, or exact)')
    .option('--json', 'print one JSON value')
    .addHelpText(
      'after',
      examples(
        'compare BIO full --dataset=sample',
        'compare train.batchSize=16 train.batchSize=32',
        'compare 3f9a 07c1',
        'compare ours.jsonl theirs.json --gold test.json',
      ),
    )
    .action(async (a, b, flags) => (await import('../runs/compare.ts')).compare([a, b], flags));
}
