import type { Command } from 'commander';
import { examples, withTrainingFlags } from './run-flags.ts';

export function addTrainCommand(program: Command): void {
  withTrainingFlags(program.command('train'))
    .description('train one model and score it; a finished run is not repeated, an interrupted one resumes')
    .option('--out <dir>', 'copy the model to this folder, which is new, empty or an earlier model')
    .option('--again', 'train a finished or diverged run anew, and replace its record and its model')
    .addHelpText(
      'after',
      examples(
        'train --dataset=sample --out=my-model',
        'train --dataset=WebNLG --model=casrel --seed=2',
        'train --dataset=./my-data --set train.batchSize=8',
        'train --dataset=./more-labels --from=./my-model',
      ),
    )
    .action(async (flags) => (await import('../runs/train.ts')).train(flags));
}
