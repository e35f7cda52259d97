import { spawnSync } from 'node:child_process';
import { notice } from '@birte/platform';

export interface Gpu {
  index: number;
  uuid: string;
  name: string;
}

let hasComplained = false;

/** The rows that `nvidia-smi` gives for some fields. None without the program or a working driver. */
export function queryGpus(fields: string[]): string[][] {
  const { status, stdout } = spawnSync(
    'nvidia-smi',
    [`--query-gpu=${fields.join(',')}`, '--format=csv,noheader'],
    {
      encoding: 'utf8',
      timeout: 60_000,
    },
  );
  // One lost card, or a driver that was upgraded without a reboot, fails the whole query. The cause is on stdout.
  if (status && !hasComplained) {
    hasComplained = true;
    notice(`nvidia-smi failed, so no GPU is used: ${stdout.trim().split('\n')[0] || `status ${status}`}`);
  }
  if (status !== 0) return [];
  return stdout
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => line.split(',').map((cell) => cell.trim()));
}

export function listGpus(): Gpu[] {
  return queryGpus(['index', 'uuid', 'name'])
    .filter(([index]) => /^\d+$/.test(index))
    .map(([index, uuid, ...name]) => ({ index: Number(index), uuid, name: name.join(', ') }));
}
