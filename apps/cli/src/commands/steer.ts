import type { Command } from 'commander';
import { examples } from './run-flags.ts';

export const RUN_ARGUMENT = 'a run’s id, or the start of one';

export function addSteeringCommands(program: Command): void {
  const command = (name: string, description: string, ...lines: string[]): Command =>
    program
      .command(name)
      .description(description)
      .option('--json', 'print one JSON value')
      .addHelpText('after', examples(...lines));

  command(
    'status',
    'show what each device is training, what waits, and what failed and why',
    'status',
  ).action(async (flags) => (await import('../runs/status.ts')).status(flags));

  command('logs', 'print a run’s log, wherever it trained', 'logs 3f9a', 'logs 3f9a --follow')
    .argument('<run>', RUN_ARGUMENT)
    .option('--follow', 'keep printing until the run ends')
    .action(async (run, flags) => (await import('../runs/logs.ts')).logs(run, flags));

  command(
    'cancel',
    'take runs out of the queue, and stop those in training',
    'cancel 3f9a 07c1',
    'cancel --all',
  )
    .argument('[run...]', RUN_ARGUMENT)
    .option('--all', 'every run in the queue')
    .action(async (runs, flags) => (await import('../runs/cancel-retry.ts')).cancelRuns(runs, flags));

  command(
    'retry',
    'queue runs again; by default, those that failed or that Redis lost',
    'retry',
    'retry 3f9a',
  )
    .argument('[run...]', RUN_ARGUMENT)
    .option('--all', 'cancelled and diverged runs too')
    .option('--discard-weights', 'keep the scores and predictions, but not the model')
    .action(async (runs, flags) => (await import('../runs/cancel-retry.ts')).retryRuns(runs, flags));

  command(
    'prune',
    'delete model weights on this host; results stay',
    'prune 3f9a',
    'prune --keep-best',
    'prune --all --dry-run',
  )
    .argument('[run...]', RUN_ARGUMENT)
    .option('--all', 'the models of all finished runs')
    .option('--keep-best', 'the same, but for each configuration’s best seed on dev')
    .option('--unfinished', 'the checkpoints of failed, diverged and cancelled runs')
    .option('--dry-run', 'say what would go, and delete nothing')
    .action(async (runs, flags) => (await import('../runs/prune.ts')).prune(runs, flags));
}
