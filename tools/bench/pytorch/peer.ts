// Runs the PyTorch reference, in a virtual environment of its own unless BIRTE_BENCH_PYTHON names a Python.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildOnce, cacheFolder, notice, packageRoot, sha256OfFiles } from '@birte/platform';

const run = promisify(execFile);
const reference = join(packageRoot, 'tools', 'reference');

export type Peer = 'tuned' | 'plain';

export interface Floor {
  device: string;
  gflops: { fp32: number; bf16: number | null };
  gigabytesPerSecond: { update: number };
}

async function python(): Promise<string> {
  if (process.env.BIRTE_BENCH_PYTHON) return process.env.BIRTE_BENCH_PYTHON;
  const requirements = join(reference, 'requirements.txt');
  const name = `pytorch-${(await sha256OfFiles([requirements])).slice(0, 10)}`;
  const folder = await buildOnce(join(cacheFolder(), name), async (draft) => {
    notice('Installing PyTorch (once; several GB).');
    await run('python3', ['-m', 'venv', draft]);
    await run(join(draft, 'bin', 'python'), ['-m', 'pip', 'install', '--quiet', '-r', requirements]);
  });
  return join(folder, 'bin', 'python');
}

/** Returns the script's JSON. */
export async function runReference<Figures>(
  script: string,
  flags: Record<string, string | number> = {},
): Promise<Figures> {
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  return JSON.parse((await run(await python(), [script, ...args], { cwd: reference })).stdout);
}
