// TensorFlow and XLA read these once, as they load. The user's own settings win.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { cacheFolder } from '@birte/platform';

export interface LoadOptions {
  /**
   * Keeps each op on one thread, while separate ops still run side by side. That suits a small model,
   * and makes its result the same for any number of threads.
   */
  smallOps?: boolean;
}

/** `hardware` tells apart the machines that may share a cache, since a compiled program suits only one. */
export function environmentFor(
  { smallOps }: LoadOptions,
  library: string,
  hardware: string,
  own: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const threads = Number(own.BIRTE_THREADS) || availableParallelism();
  const compiled = join(cacheFolder(), 'compiled', hash('sha1', library + hardware).slice(0, 10));
  const defaults = {
    TF_CPP_MIN_LOG_LEVEL: '3',
    TF_FORCE_GPU_ALLOW_GROWTH: 'true',
    // A step returns once it is queued. What is fetched is still waited for.
    TF_SYNC_ON_FINISH: 'false',
    // CUDA would number the fastest card first, where nvidia-smi goes by the bus.
    CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
    // The kernels that a driver compiles for a new GPU outgrow its own cache.
    CUDA_CACHE_PATH: join(compiled, 'cuda'),
    CUDA_CACHE_MAXSIZE: String(2 ** 32 - 1),
    // From Ampere on, TensorFlow would round the inputs of fp32 products to 10 bits.
    NVIDIA_TF32_OVERRIDE: '0',
    // Left to itself, TensorFlow uses oneDNN only on the newest processors. It is faster on the others too.
    TF_ENABLE_ONEDNN_OPTS: '1',
    TF_NUM_INTRAOP_THREADS: String(smallOps ? 1 : threads),
    TF_NUM_INTEROP_THREADS: String(threads),
  };
  const withFlag = (flags: string | undefined, name: string, path: string): string =>
    flags?.includes(name) ? flags : `--${name}=${JSON.stringify(path)} ${flags ?? ''}`;
  // XLA would prefer the libdevice and ptxas of a system's toolkit, which may be of another version.
  const toolkit = join(library, '..', 'nvidia', 'cuda_nvcc');
  return {
    ...defaults,
    ...own,
    ...(existsSync(toolkit) && { XLA_FLAGS: withFlag(own.XLA_FLAGS, 'xla_gpu_cuda_data_dir', toolkit) }),
    TF_XLA_FLAGS: withFlag(own.TF_XLA_FLAGS, 'tf_xla_persistent_cache_directory', join(compiled, 'xla')),
    // Given several cards, the addon would put tensors on the last, and graphs would run on the first.
    CUDA_VISIBLE_DEVICES: firstVisible(own),
  };
}

export const firstVisible = ({ CUDA_VISIBLE_DEVICES = '0' }: NodeJS.ProcessEnv): string =>
  CUDA_VISIBLE_DEVICES.split(',')[0].trim();
