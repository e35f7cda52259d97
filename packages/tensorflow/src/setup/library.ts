// TensorFlow's C library, taken from its own wheel. Python only downloads it.
import { existsSync, mkdtempDisposableSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildOnce, cacheFolder, notice, UserError } from '@birte/platform';
import { hasCudaBuild, listGpus, NO_CUDA_BUILD } from './gpus.ts';
import { requireTool, runTool, tools } from './tools.ts';

const VERSION = '2.22.1';
export const LIBRARY_FILES = ['libtensorflow_cc.so.2', 'libtensorflow_framework.so.2'];

export interface Library {
  build: 'cpu' | 'cuda' | 'user';
  /** Holds the two shared libraries and `include/`. */
  folder: string;
}

/** BIRTE_TENSORFLOW is `cpu`, `cuda` or the folder of a TensorFlow. By default a GPU decides. */
export function chooseLibrary(): Library {
  const setting = process.env.BIRTE_TENSORFLOW || (listGpus().length > 0 ? 'cuda' : 'cpu');
  const build = setting.toLowerCase();
  if (build === 'cuda' && !hasCudaBuild()) throw new UserError(NO_CUDA_BUILD);
  if (build === 'cpu' || build === 'cuda') {
    return { build, folder: join(cacheFolder(), `tensorflow-${VERSION}-${build}`, 'tensorflow') };
  }
  const lacking = [...LIBRARY_FILES, 'include/tensorflow/c/c_api.h'].find(
    (file) => !existsSync(join(setting, file)),
  );
  if (lacking) {
    throw new UserError(
      `BIRTE_TENSORFLOW: ${setting} has no ${lacking}. Name cpu, cuda, or a folder such as site-packages/tensorflow.`,
    );
  }
  return { build: 'user', folder: resolve(setting) };
}

export async function fetchLibrary({ build, folder }: Library): Promise<void> {
  if (build === 'user') return;
  await buildOnce(resolve(folder, '..'), async (draft) => {
    requireTool(tools.pip);
    notice(
      `Fetching TensorFlow ${VERSION} for ${build === 'cuda' ? 'CUDA (once; about 4 GB)' : 'the CPU (once; 300 MB)'}.`,
    );
    const cpuPackage = process.arch === 'x64' ? 'tensorflow-cpu' : 'tensorflow';
    // The CUDA libraries are dependencies of the wheel, and land where its run path looks for them.
    const wanted =
      build === 'cuda' ? [`tensorflow[and-cuda]==${VERSION}`] : [`${cpuPackage}==${VERSION}`, '--no-deps'];
    // No Python code of the wheel runs, so any Python may fetch the one for 3.11.
    const flags = [
      '--target',
      draft,
      '--python-version=3.11',
      '--only-binary=:all:',
      '--no-compile',
      '--no-user',
      '--no-cache-dir',
    ];
    // pip unpacks everything into the temporary folder first, which is often too small for CUDA.
    using staging = mkdtempDisposableSync(join(draft, 'staging-'));
    await runTool(tools.pip, ['install', '--quiet', ...flags, ...wanted], draft, { TMPDIR: staging.path });
  });
}
