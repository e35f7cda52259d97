// Writes the training step that XLA compiles for a GPU, with real batches and this processor's results, for
// tools/reference/bench_xla.py to run on a machine that has JAX and no TensorFlow.
//   node tools/bench/xla/main.ts OUT --data=FILE [--batch=6] [--steps=40] [--encoder=NAME]
// FILE is a split of a benchmark, with rel2id.json beside it.
import {
  copyFileSync,
  globSync,
  mkdirSync,
  mkdtempDisposableSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { planRun } from '@birte/ablations';
import { readDataset } from '@birte/datasets';
import { dtypes, type Node } from '@birte/graph';
import { openCheckpoint } from '@birte/pretrained';
import { graphWatchers, loadTensorFlow } from '@birte/tensorflow';
import {
  batchesOf,
  feedsFrom,
  labelWindows,
  weightlessModel,
  planFeeds,
  ratesAt,
  sampler,
  Trainer,
} from '@birte/training';
import { drawnWeights } from './drawn-weights.ts';

/** After one step of each shape, so that the last losses depend on every program's update. */
const FURTHER_CHECKS = 2;

const {
  values: flags,
  positionals: [out],
} = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string' },
    batch: { type: 'string', default: '6' },
    steps: { type: 'string', default: '40' },
    encoder: { type: 'string', default: 'bert' },
  },
});
if (!out || !flags.data) throw new Error('Give a folder to write, and --data.');
const file = resolve(flags.data);

using scratch = mkdtempDisposableSync(join(tmpdir(), 'birte-xla-'));
const [dumps, splits] = ['dumps', 'splits'].map((name) => join(scratch.path, name));
mkdirSync(splits);
for (const split of ['train', 'dev', 'test']) symlinkSync(file, join(splits, `${split}.json`));
Object.assign(process.env, {
  CUDA_VISIBLE_DEVICES: '-1',
  XLA_FLAGS: `--xla_dump_to=${dumps} --xla_dump_hlo_as_proto`,
  TF_XLA_FLAGS: '--tf_xla_persistent_cache_directory=',
});
await loadTensorFlow();

const dataset = await readDataset(splits);
const overrides = { 'train.batchSize': flags.batch };
const { spec, encoderRevision } = await planRun(
  { profile: 'paper', encoder: flags.encoder, overrides },
  dataset,
);
const model = await weightlessModel(spec, dataset, encoderRevision);
const { windows } = await labelWindows(model, dataset.splits.train);
const plan = await planFeeds(model, windows, true);

let nodes: Node[] = [];
graphWatchers.add((loaded) => (nodes = loaded));
const drawn = drawnWeights(plan.tokens);
using trainer = new Trainer(
  model,
  (await sampler(windows, model))(windows.slice(0, 1), 0),
  drawn.source,
  'bf16',
  plan,
);
const [{ part, training }] = trainer.parts;

const stream = feedsFrom(model, windows, plan, 1);
const batches = [];
while (batches.length < Number(flags.steps)) batches.push((await stream.next()).value);
const shapes = [...Map.groupBy(batches, ({ feeds }) => `${feeds[0].sizes}`).values()];
const ordered = [...new Set([...shapes.map(([first]) => first), ...batches])];

mkdirSync(out, { recursive: true });
const steps = ordered.map((batch, index) => {
  const [feed] = batch.feeds;
  const settings = trainer.settingsOf(part, index + 1, ratesAt(spec.train, 1, 1, 1));
  const [, ints, floats] = training.inputsOf(feed, settings);
  const program = `step-${shapes.findIndex((members) => members.includes(batch))}.hlo.pb`;
  const step = {
    program,
    ints: Array.from(ints.values),
    floats: Array.from(floats.values),
    tokens: batch.tokens,
    rows: feed.sizes[1],
  };
  if (index >= shapes.length + FURTHER_CHECKS) return step;
  training.run(feed, settings);
  for (const dump of globSync(join(dumps, '*before_optimizations.hlo.pb')))
    copyFileSync(dump, join(out, program));
  for (const dump of globSync(join(dumps, '*'))) rmSync(dump);
  const [{ gradientNorm, losses }] = training.results(1);
  return { ...step, figures: [gradientNorm, ...Object.values(losses)] };
});

// In the order of the program's parameters.
const passed = nodes.find(({ callee }) => callee)!.inputs.map(({ node }) => node);
const parameters = passed.flatMap<object>(({ op, attributes }) => {
  if (op === 'VarHandleOp') return drawn.describe(attributes);
  const { type } = attributes.dtype as { type: number };
  // The sizes, whose count is fixed, are constants of a program.
  const isSizes = (attributes.shape as { shape: number[] }).shape[0] > 0;
  return isSizes ? [] : { feed: type === dtypes.int32 ? 'ints' : 'floats' };
});
writeFileSync(join(out, 'step.json'), JSON.stringify({ batch: spec.train.batchSize, parameters, steps }));

// For the peer: the same sentences, and the encoder's shape and tokenizer.
const texts = new Set(
  batchesOf(windows, spec, 1)
    .slice(0, steps.length)
    .flatMap((batch) => batch.map(({ window }) => window.text)),
);
const records = JSON.parse(readFileSync(file, 'utf8')) as { text: string }[];
writeFileSync(join(out, 'train.json'), JSON.stringify(records.filter(({ text }) => texts.has(text))));
copyFileSync(join(dirname(file), 'rel2id.json'), join(out, 'rel2id.json'));
const checkpoint = openCheckpoint(spec.encoder.name!, encoderRevision!);
for (const name of ['config.json', 'tokenizer.json', 'tokenizer_config.json'])
  writeFileSync(join(out, name), (await checkpoint.text(name))!);
console.log(`Wrote ${shapes.length} programs and ${steps.length} steps to ${out}.`);
