import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { ensureTensorFlow, queryGpus } from '@birte/native';
import type * as Tfjs from '@tensorflow/tfjs-core';

export type Precision = 'bf16' | 'fp32';

export interface OpAttribute {
  name: string;
  type: number;
  value: unknown;
}

/** The addon's calls that make and compute tensors. Tensors are known to it by number. */
export interface Executor {
  createTensor(shape: number[], dtype: number, values: ArrayLike<number>): number;
  deleteTensor(id: number): void;
  tensorDataSync(id: number): ArrayLike<number>;
  executeOp(
    op: string,
    attributes: OpAttribute[],
    inputs: number[],
    outputs: number,
  ): { id: number; shape: number[]; dtype: number }[];
}

/** The parts of tfjs-node-gpu's backend that we use. */
interface Backend {
  binding: Executor & { TF_Version: string };
  isUsingGpuDevice: boolean;
  executeMultipleOutputs(
    op: string,
    attributes: OpAttribute[],
    inputs: unknown[],
    outputs: number,
  ): Tfjs.Tensor[];
  loadSavedModelMetaGraph(folder: string, tags: string): number;
  runSavedModel(
    id: number,
    inputs: Tfjs.Tensor[],
    feeds: { name: string }[],
    fetches: string[],
  ): Tfjs.Tensor[];
  deleteSavedModel(id: number): void;
}

export interface Runtime {
  backend: Backend;
  int64(value: number): unknown;
  device: 'cpu' | 'gpu';
  deviceName: string;
  /** The fastest that the hardware has. */
  precision: Precision;
  /** On such a processor oneDNN has other kernels, and its plain product is much the fastest of them. */
  avx2Only: boolean;
  versions: Record<string, string>;
}

/** Both are set by `loadTensorFlow`. */
export let tf: typeof Tfjs;
export let runtime: Runtime;

export interface LoadOptions {
  /**
   * Keeps each op on one thread, while separate ops still run side by side. That suits a small model,
   * and makes its result the same for any number of threads.
   */
  smallOps?: boolean;
}

/** TensorFlow reads these once, as it loads. The user's own settings win. */
function configure({ smallOps }: LoadOptions): void {
  const threads = Number(process.env.BIRTE_THREADS) || availableParallelism();
  const settings = {
    TF_CPP_MIN_LOG_LEVEL: '3',
    TF_FORCE_GPU_ALLOW_GROWTH: 'true',
    // CUDA would number the fastest card first, where nvidia-smi goes by the bus.
    CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
    // From Ampere on, TensorFlow would round the inputs of fp32 products to 10 bits.
    NVIDIA_TF32_OVERRIDE: '0',
    // Left to itself, TensorFlow uses oneDNN only on the newest processors. It is faster on the others too.
    TF_ENABLE_ONEDNN_OPTS: '1',
    TF_NUM_INTRAOP_THREADS: String(smallOps ? 1 : threads),
    TF_NUM_INTEROP_THREADS: String(threads),
  };
  for (const [name, value] of Object.entries(settings)) process.env[name] ??= value;
  // Given several cards, the addon would put tensors on the last, and graphs would run on the first.
  process.env.CUDA_VISIBLE_DEVICES = (process.env.CUDA_VISIBLE_DEVICES ?? '0').split(',')[0].trim();
}

function describeDevice(onGpu: boolean): Pick<Runtime, 'device' | 'deviceName' | 'precision' | 'avx2Only'> {
  if (!onGpu) {
    const flags = new Set(readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/));
    return {
      device: 'cpu',
      deviceName: cpus()[0]?.model ?? process.arch,
      precision: flags.has('avx512_bf16') || flags.has('amx_bf16') ? 'bf16' : 'fp32',
      avx2Only: flags.has('avx2') && !flags.has('avx512f'),
    };
  }
  const visible = process.env.CUDA_VISIBLE_DEVICES!;
  const [, , capability, name] =
    queryGpus(['index', 'uuid', 'compute_cap', 'name']).find(
      ([index, uuid]) => index === visible || uuid.startsWith(visible),
    ) ?? [];
  return {
    device: 'gpu',
    deviceName: name ?? 'GPU',
    // nvidia-smi does not list MIG instances, and every card that has them has bf16.
    precision: Number(capability) >= 8 || visible.startsWith('MIG-') ? 'bf16' : 'fp32',
    avx2Only: false,
  };
}

async function load(options: LoadOptions): Promise<Runtime> {
  const { binding } = await ensureTensorFlow();
  configure(options);
  const require = createRequire(import.meta.url);
  // tfjs-node-gpu 4.22 calls these two, which Node 23 removed.
  Object.assign(require('node:util'), {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value == null,
  });
  tf = require(binding);
  const { Int64Scalar } = require(join(binding, 'dist', 'int64_tensors.js'));
  const backend = tf.backend() as unknown as Backend;
  runtime = {
    backend,
    int64: (value) => new Int64Scalar(value),
    ...describeDevice(backend.isUsingGpuDevice),
    versions: { node: process.versions.node, tensorflow: backend.binding.TF_Version, tfjs: tf.version_core },
  };
  return runtime;
}

let loading: Promise<Runtime> | undefined;

/** Sets TensorFlow up if need be, and loads it. The options of a process's first call hold. */
export function loadTensorFlow(options: LoadOptions = {}): Promise<Runtime> {
  return (loading ??= load(options));
}
