// The flags that several commands share.
import { HUNG_AFTER_SECONDS } from '@birte/runs/hang-limit';
import { type Command, InvalidArgumentError } from 'commander';

/** Which runs. Each of the names may be a list, and may be given more than once. */
export interface RunFlags {
  dataset?: string[];
  model?: string[];
  variant?: string[];
  profile?: string[];
  encoder?: string[];
  seed?: string[];
  seeds?: string[];
  epochs?: string;
  from?: string;
  set?: string[];
  discardWeights?: boolean;
  json?: boolean;
}

export interface DeviceFlags {
  gpus?: string;
  slots?: number;
  hungAfter: number;
}

export interface TrainingFlags extends RunFlags, DeviceFlags {
  queue?: boolean;
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  birte ${line}`).join('\n')}`;
}

export function withRunFlags(command: Command): Command {
  return command
    .option('--dataset <name>', 'a catalog name, `sample`, a file or a folder (default: WebNLG*)', repeatable)
    .option('--model <name>', 'birte (the default), casrel, etl-span, tplinker or onerel', repeatable)
    .option('--variant <name>', 'such as BIO, s2o or Linear; `full` is the whole model', repeatable)
    .option(
      '--profile <name>',
      'quick, short, best, paper or released (default: quick, but best for train on your own data)',
      repeatable,
    )
    .option('--encoder <name>', 'bilstm, random, bert, a Hugging Face name or a folder', repeatable)
    .option('--seed <n>', 'one seed', repeatable)
    .option('--seeds <list>', 'such as 1,2,3 or 1-10 (default: 1-5, and 1 for train)', repeatable)
    .option('--epochs <n>', 'short for --set train.epochs=N')
    .option('--from <run-or-dir>', 'go on from this trained model; the data may have new relations and types')
    .option('--set <key=value>', 'any setting, such as train.batchSize=6; repeatable', repeatable)
    .option('--discard-weights', 'keep the scores and predictions, but not the model')
    .option('--json', 'print one JSON value');
}

export function withDeviceFlags(command: Command): Command {
  return command
    .option('--gpus <list>', 'all, cpu, or numbers as nvidia-smi shows them (default: any GPUs, else cpu)')
    .option('--slots <n>', 'runs at a time on each device', wholeNumberUpTo(1024))
    .option(
      '--hung-after <seconds>',
      'restart a run that is silent for this long',
      wholeNumberUpTo(1e6),
      HUNG_AFTER_SECONDS,
    );
}

export function withTrainingFlags(command: Command): Command {
  return withDeviceFlags(withRunFlags(command)).option(
    '--queue',
    'have `birte worker` train, and wait for it',
  );
}
