import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { ensureTensorFlow, queryGpus } from './setup/index.ts';
import { OP_KERNEL, type OpCall, useTfjs } from '@birte/graph';
import type * as Tfjs from '@tensorflow/tfjs-core';

export type Precision = 'bf16' | 'fp32';

/** The parts of tfjs-node-gpu's backend that we use. */
interface Backend {
  binding: { TF_Version: string };
  isUsingGpuDevice: boolean;
  executeMultipleOutputs(
    op: string,
    attributes: { name: string; type: number; value: unknown }[],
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

export interface TensorFlow {
  backend: Backend;
  device: 'cpu' | 'gpu';
  deviceName: string;
  /** The fastest that the hardware has. */
  precision: Precision;
  /** On such a processor oneDNN has other kernels, and its plain product is much the fastest of them. */
  avx2Only: boolean;
  versions: Record<string, string>;
}

/** Set by `loadTensorFlow`. */
export let runtime: TensorFlow;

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

function describeDevice(
  onGpu: boolean,
): Pick<TensorFlow, 'device' | 'deviceName' | 'precision' | 'avx2Only'> {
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

/** By position, TensorFlow's TF_AttrType numbers. */
const ATTRIBUTE_KINDS = ['text', 'int', 'float', 'bool', 'type', 'shape'];

function runEagerly(
  { name, operands, attributes, outputs }: OpCall,
  tf: typeof Tfjs,
  int64: (value: number) => unknown,
): Tfjs.Tensor[] {
  const inputs = operands.map((operand) =>
    typeof operand === 'bigint'
      ? int64(Number(operand))
      : operand instanceof tf.Tensor
        ? operand
        : tf.tensor(operand, undefined, 'int32'),
  );
  const typed = Object.entries(attributes).map(([name, attribute]) => {
    const [[kind, value]] = Object.entries(attribute);
    return { name, type: ATTRIBUTE_KINDS.indexOf(kind), value };
  });
  return runtime.backend.executeMultipleOutputs(name, typed, inputs, outputs);
}

async function load(options: LoadOptions): Promise<TensorFlow> {
  const { binding } = await ensureTensorFlow();
  configure(options);
  const require = createRequire(import.meta.url);
  // tfjs-node-gpu 4.22 calls these two, which Node 23 removed.
  Object.assign(require('node:util'), {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value == null,
  });
  const tf: typeof Tfjs = require(binding);
  const { Int64Scalar } = require(join(binding, 'dist', 'int64_tensors.js'));
  const backend = tf.backend() as unknown as Backend;
  useTfjs(tf);
  tf.registerKernel({
    kernelName: OP_KERNEL,
    backendName: tf.getBackend(),
    kernelFunc: ({ attrs }) => runEagerly(attrs as unknown as OpCall, tf, (value) => new Int64Scalar(value)),
  });
  runtime = {
    backend,
    ...describeDevice(backend.isUsingGpuDevice),
    versions: { node: process.versions.node, tensorflow: backend.binding.TF_Version, tfjs: tf.version_core },
  };
  return runtime;
}

let loading: Promise<TensorFlow> | undefined;

/** Sets TensorFlow up if need be, and loads it. The options of a process's first call hold. */
export function loadTensorFlow(options: LoadOptions = {}): Promise<TensorFlow> {
  return (loading ??= load(options));
}
