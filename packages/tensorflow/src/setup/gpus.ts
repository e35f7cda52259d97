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

/** TensorFlow's wheel for Arm has no CUDA, so there a GPU takes a build of the user's own. */
export function hasCudaBuild(): boolean {
  return process.arch === 'x64' || !/^(cpu|cuda|)$/i.test(process.env.BIRTE_TENSORFLOW ?? '');
}

export const NO_CUDA_BUILD = `TensorFlow has no CUDA build for ${process.arch}. To use a GPU, set BIRTE_TENSORFLOW to the folder of a build of your own.`;

/** From this compute capability on, most kernels come only as PTX 8.5. */
export const FIRST_WITHOUT_KERNELS = 9;

/** Says which card's driver is too old, if one is. CUDA 12 needs 525, and PTX 8.5 needs 555. */
export function driverFault(): string | undefined {
  for (const [driver, capability, name] of queryGpus(['driver_version', 'compute_cap', 'name'])) {
    const needed = Number(capability) >= FIRST_WITHOUT_KERNELS ? 555 : 525;
    if (Number.parseInt(driver) >= needed || !/^\d+\.\d/.test(driver)) continue;
    return `${name} needs NVIDIA's driver ${needed} or later, and this is ${driver}. Upgrade it, or train with --gpus=cpu.`;
  }
}

/** Those that TensorFlow has a build for. */
export function listGpus(): Gpu[] {
  if (!hasCudaBuild()) return [];
  return queryGpus(['index', 'uuid', 'name'])
    .filter(([index]) => /^\d+$/.test(index))
    .map(([index, uuid, ...name]) => ({ index: Number(index), uuid, name: name.join(', ') }));
}
