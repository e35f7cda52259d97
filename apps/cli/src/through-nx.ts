// Nx runs a target from the workspace's root, and keeps some flags for itself without a word.
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { homeFolder, UserError } from '@birte/platform';

/** The /proc folder of the Nx process whose target is this command, if there is one. */
function nxProcess(): string | null {
  const { NX_TASK_TARGET_PROJECT, NX_TASK_TARGET_TARGET, NX_INVOCATION_ANCESTOR_PIDS } = process.env;
  if (NX_TASK_TARGET_PROJECT !== 'experiments' || NX_TASK_TARGET_TARGET !== process.argv[2]) return null;
  const pid = NX_INVOCATION_ANCESTOR_PIDS?.match(/\d+$/)?.[0];
  return pid && existsSync(`/proc/${pid}`) ? `/proc/${pid}` : null;
}

/** Makes a command mean what was typed, where it was typed. The project's home stays at the root. */
export function undoNx(): void {
  const nx = nxProcess();
  const typed = nx ? readFileSync(`${nx}/cmdline`, 'utf8').split('\0') : process.argv;
  const flag = typed.find((word) => /^--batch([-_]?size)?(=|$)/i.test(word));
  if (flag)
    throw new UserError(
      `Nx takes ${flag.split('=')[0]} for itself, so birte has no such flag. Use --set train.batchSize=N.`,
    );
  if (!nx) return;
  process.env.BIRTE_HOME = homeFolder();
  process.chdir(readlinkSync(`${nx}/cwd`));
}
