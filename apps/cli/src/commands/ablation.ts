import type { Command } from 'commander';
import { examples, withTrainingFlags } from './run-flags.ts';

export function addAblationCommand(program: Command): void {
  withTrainingFlags(program.command('ablation'))
    .description('train variants and the full model over several seeds, and compare them')
    .addHelpText(
      'after',
      examples(
        'ablation --variant=BIO',
        'ablation --variant=s2o,o2s --dataset=sample --seeds=1,2,3',
        'ablation --variant=all --profile=paper --queue',
      ),
    )
    .action(async (flags) => (await import('../runs/ablation.ts')).ablation(flags));
}
