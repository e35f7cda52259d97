import { spawnSync } from 'node:child_process';
import { commandPath } from '@birte/platform';
import { timed } from './timed.ts';

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** Runs the command with its output thrown away, and describes its time and peak memory. */
export async function measureCommand(args: string[], expectedStatus = 0): Promise<string> {
  const [seconds, { status, stderr }] = await timed(() =>
    spawnSync(process.execPath, ['--import', REPORT_USAGE, commandPath, ...args], {
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
    }),
  );
  if (status !== expectedStatus) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(
    stderr.trim().split('\n').at(-1)!,
  ) as NodeJS.ResourceUsage;
  return `${seconds.toFixed(2)} s, ${((userCPUTime + systemCPUTime) / 1e6).toFixed(2)} s of CPU, ${(maxRSS / 1e3).toFixed(0)} MB at peak`;
}
