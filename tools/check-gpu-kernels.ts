// Checks that the CUDA build of TensorFlow has a GPU kernel for every op and type in every graph that
// birte compiles. It reads the kernel registry, so it needs no GPU, but it fetches that build (4 GB).
//   node tools/check-gpu-kernels.ts
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { planRun, type RunRequest, variantNames } from '@birte/ablations';
import { modelNames } from '@birte/core';
import { readDataset } from '@birte/datasets';
import { Predictor } from '@birte/extraction';
import { dtypes } from '@birte/graph';
import { graphWatchers, Inference, loadTensorFlow, type Precision } from '@birte/tensorflow';
import { ensureTensorFlow } from '@birte/tensorflow/setup';
import { labelWindows, newModel, sampler, Trainer } from '@birte/training';
import protobuf from 'protobufjs';

interface Kernel {
  op: string;
  device: string;
  constraints: { name: string; allowed: { list: { types: number[] } } }[];
  label: string;
}

/** The addon has no call for the registry, so Python's ctypes makes it. */
const DUMP_REGISTRY = `
import ctypes, sys
class Buffer(ctypes.Structure): _fields_ = [("data", ctypes.c_void_p), ("length", ctypes.c_size_t)]
tf = ctypes.CDLL(sys.argv[1])
tf.TF_NewStatus.restype = ctypes.c_void_p
tf.TF_GetAllRegisteredKernels.restype = ctypes.POINTER(Buffer)
kernels = tf.TF_GetAllRegisteredKernels(ctypes.c_void_p(tf.TF_NewStatus())).contents
sys.stdout.buffer.write(ctypes.string_at(kernels.data, kernels.length))`;

const KernelList = protobuf
  .parse(
    `syntax = "proto3";
    message List { repeated int32 types = 6; }
    message Allowed { List list = 1; }
    message Constraint { string name = 1; Allowed allowed = 2; }
    message Kernel { string op = 1; string device = 2; repeated Constraint constraints = 3; string label = 5; }
    message KernelList { repeated Kernel kernels = 1; }`,
  )
  .root.lookupType('KernelList');

async function gpuKernels(): Promise<Kernel[]> {
  process.env.BIRTE_TENSORFLOW = 'cuda';
  const library = join((await ensureTensorFlow()).library.folder, 'libtensorflow_cc.so.2');
  const bytes = execFileSync('python3', ['-c', DUMP_REGISTRY, library], {
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const { kernels } = KernelList.decode(bytes) as unknown as { kernels: Kernel[] };
  // A DEFAULT kernel serves every device.
  return kernels.filter(({ device }) => device === 'GPU' || device === 'DEFAULT');
}

const dataset = await readDataset('sample');
dataset.splits.train = dataset.splits.train.slice(0, 4);

/** Builds the graphs of training and of each stage of inference. */
async function compileAll(request: RunRequest, precision: Precision): Promise<void> {
  const { spec, encoderRevision } = await planRun(request, dataset);
  const { model, weights } = await newModel(spec, dataset, encoderRevision);
  const { windows } = await labelWindows(model, dataset.splits.train);
  new Trainer(model, (await sampler(windows, model))(windows, 1), weights, precision)[Symbol.dispose]();
  await using inference = new Inference(precision, weights);
  const predictor = new Predictor(model, inference.compile);
  // With so low a threshold, even new weights find entities for the later stages.
  await predictor.predict([{ text: 'Two words' }], { threshold: 1e-9 });
}

const kernels = await gpuKernels();
await loadTensorFlow({ smallOps: true });
const uses = new Map<string, { op: string; types: Map<string, number> }>();
let graphs = 0;
graphWatchers.add((nodes) => {
  graphs++;
  for (const { op, attributes } of nodes) {
    const types = new Map(
      Object.entries(attributes).flatMap(([name, value]) =>
        'type' in value ? [[name, value.type] as const] : [],
      ),
    );
    const typeNames = [...types].map(
      ([name, type]) => `${name}=${Object.entries(dtypes).find(([, number]) => number === type)?.[0]}`,
    );
    uses.set([op, ...typeNames].join(' '), { op, types });
  }
});

const small = { 'encoder.width': 32, 'encoder.layers': 1 };
const unusual = {
  'network.width': null,
  'network.pooler': true,
  'network.pooling': 'ends',
  'train.supervision': 'one',
  'train.batchSize': 6,
  'train.weightDecay': 0.01,
};
for (const precision of ['fp32', 'bf16'] as const) {
  for (const [encoder, own] of Object.entries({ bilstm: { 'encoder.characterFilters': 16 }, random: {} })) {
    const overrides = { ...small, ...own };
    for (const model of modelNames)
      for (const variant of variantNames(model))
        await compileAll({ model, variant, encoder, overrides }, precision);
    await compileAll({ encoder, overrides: { ...overrides, ...unusual } }, precision);
  }
}

const lacking = [...uses].filter(
  ([, { op, types }]) =>
    !kernels.some(
      (kernel) =>
        kernel.op === op &&
        kernel.constraints.every(
          ({ name, allowed }) => !types.has(name) || allowed.list.types.includes(types.get(name)!),
        ),
    ),
);
console.log(
  `${graphs} graphs use ${uses.size} combinations of op and types. ${lacking.length} have no GPU kernel.`,
);
for (const [use] of lacking) console.log(`  ${use}`);
if (lacking.length > 0) process.exitCode = 1;
