import { homeFolder } from '@birte/platform';
import type { Command } from 'commander';
import { interruption } from '../interruption.ts';
import { type DeviceFlags, examples, wholeNumberUpTo, withDeviceFlags } from './run-flags.ts';

interface WorkerFlags extends DeviceFlags {
  lostAfter: number;
  untilEmpty?: boolean;
}

async function work({ gpus, slots = 1, hungAfter, lostAfter, untilEmpty }: WorkerFlags): Promise<void> {
  const { makeSlots, pickGpus } = await import('@birte/runs');
  const { runWorker } = await import('@birte/worker');
  const chosen = makeSlots(pickGpus(gpus), slots);
  await (await import('@birte/tensorflow/setup')).ensureTensorFlow();
  const limits = { hungAfterMs: 1000 * hungAfter, lostAfterMs: 1000 * lostAfter };
  await runWorker({ home: homeFolder(), slots: chosen, signal: interruption(), untilEmpty, ...limits });
}

export function addWorkerCommand(program: Command): void {
  withDeviceFlags(program.command('worker'))
    .description('train queued runs until Ctrl-C, which puts them back')
    .option('--until-empty', 'exit once no run is queued or training')
    .option(
      '--lost-after <seconds>',
      'let others take our runs if we are silent for this long',
      wholeNumberUpTo(1e5),
      30,
    )
    .addHelpText(
      'after',
      examples(
        'worker --gpus=all',
        'worker --gpus=0,1 --slots=3',
        'worker --gpus=cpu --slots=2 --until-empty',
      ),
    )
    .action(work);
}
