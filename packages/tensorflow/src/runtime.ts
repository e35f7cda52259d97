import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { environmentFor, firstVisible, type LoadOptions } from './environment.ts';
import { ensureTensorFlow, FIRST_WITHOUT_KERNELS, queryGpus } from './setup/index.ts';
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
  /** TensorFlow has most kernels for this GPU only as PTX, which the driver compiles. */
  compilesKernels: boolean;
  /** How many ops may run side by side. */
  threads: number;
  versions: Record<string, string>;
}

/** Set by `loadTensorFlow`. */
export let runtime: TensorFlow;

type Device = Omit<TensorFlow, 'backend' | 'threads' | 'versions'>;

function describeProcessor(flags: Set<string>): Device {
  return {
    device: 'cpu',
    deviceName: cpus()[0]?.model ?? process.arch,
    precision: flags.has('avx512_bf16') || flags.has('amx_bf16') ? 'bf16' : 'fp32',
    avx2Only: flags.has('avx2') && !flags.has('avx512f'),
    compilesKernels: false,
  };
}

/** Some of nvidia-smi's fields for the card that this process uses. */
function queryVisible(...fields: string[]): string[] {
  const visible = firstVisible(process.env);
  const cards = visible === '-1' ? [] : queryGpus(['index', 'uuid', ...fields]);
  return cards.find(([index, uuid]) => index === visible || uuid.startsWith(visible))?.slice(2) ?? [];
}

/** By all processes. */
export const gpuBytesInUse = (): number => 2 ** 20 * (Number.parseInt(queryVisible('memory.used')[0]) || 0);

function describeGpu(): Device {
  const [capability, name] = queryVisible('compute_cap', 'name');
  // nvidia-smi does not list MIG instances, and every card that has them has bf16.
  const isMig = firstVisible(process.env).startsWith('MIG-');
  return {
    device: 'gpu',
    deviceName: name ?? 'GPU',
    precision: Number(capability) >= 8 || isMig ? 'bf16' : 'fp32',
    avx2Only: false,
    compilesKernels: Number(capability) >= FIRST_WITHOUT_KERNELS || isMig,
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
  const { binding, library } = await ensureTensorFlow();
  const flags = new Set(
    readFileSync('/proc/cpuinfo', 'utf8')
      .match(/^(flags|Features).*/m)?.[0]
      .split(/\s+/),
  );
  const gpu = describeGpu();
  Object.assign(
    process.env,
    environmentFor(options, library.folder, `${[...flags]} ${gpu.deviceName}`, process.env),
  );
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
    ...(backend.isUsingGpuDevice ? gpu : describeProcessor(flags)),
    threads: Number(process.env.TF_NUM_INTEROP_THREADS),
    versions: { node: process.versions.node, tensorflow: backend.binding.TF_Version, tfjs: tf.version_core },
  };
  return runtime;
}

let loading: Promise<TensorFlow> | undefined;

/** Sets TensorFlow up if need be, and loads it. The options of a process's first call hold. */
export function loadTensorFlow(options: LoadOptions = {}): Promise<TensorFlow> {
  return (loading ??= load(options));
}
