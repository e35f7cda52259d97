import type { Command } from 'commander';
import { examples, repeatable, wholeNumberUpTo, withRunFlags } from './run-flags.ts';

export function addSweepCommand(program: Command): void {
  withRunFlags(program.command('sweep'))
    .description('queue the runs of a grid or of the paper’s tables that are still missing')
    .option('--tables <list>', 'the paper’s tables, such as 4 or 2-7; the profile is then `paper` by default')
    .option(
      '--grid <key=a,b>',
      'the values of one key, or a YAML or JSON file of several; repeatable',
      repeatable,
    )
    .option('--dry-run', 'list the runs, the disk space, the time and the memory, and queue nothing')
    .option(
      '--gpu-count <n>',
      'for --dry-run: give the time on this many GPUs like those here',
      wholeNumberUpTo(1024),
    )
    .option('--no-trial', 'for --dry-run: take no trial steps of runs that are unlike any finished one')
    .option('--wait', 'show progress until the runs have ended, and exit with 1 if any failed')
    .addHelpText(
      'after',
      examples(
        'sweep --tables=2-7 --dry-run --gpu-count=8',
        'sweep --tables=4 --profile=quick --dataset=sample --wait',
        'sweep --variant=full,BIO --grid train.learningRate=0.005,0.01 --seeds=1-3',
        'sweep --grid my-sweep.yaml',
      ),
    )
    .action(async (flags) => (await import('../runs/sweep.ts')).sweep(flags));
}
