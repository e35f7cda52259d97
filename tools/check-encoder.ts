// Compares our token ids and fp32 hidden states with Hugging Face's own.
//   python tools/reference/check_encoder.py MODEL FOLDER FILES...
//   node tools/check-encoder.ts MODEL FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { type Sentences, sentencesOf } from '@birte/core';
import { readDataset } from '@birte/datasets';
import { Safetensors } from '@birte/pretrained';
import { Inference, loadTensorFlow } from '@birte/tensorflow';
import { newModel } from '@birte/training';

interface Encoded {
  text: string;
  ids: number[];
}

const TOLERANCE = 1e-4;
const [encoder, folder] = process.argv.slice(2);
const read = <Content>(file: string): Content => JSON.parse(readFileSync(join(folder, file), 'utf8'));

await loadTensorFlow();
const dataset = await readDataset('sample');
const { spec, encoderRevision } = await planRun(
  { encoder, overrides: { 'encoder.maxTokens': 512 } },
  dataset,
);
const { model, weights } = await newModel(spec, dataset, encoderRevision);

for (const [file, sentences] of Object.entries(read<Record<string, Encoded[]>>('ids.json'))) {
  const wrong = sentences.filter(({ text, ids }) => `${model.windowsOf(text)[0].ids}` !== `${ids}`);
  console.log(
    `${file}: ${sentences.length - wrong.length} of ${sentences.length} sentences have the same ids`,
  );
  if (wrong.length > 0) process.exitCode = 1;
  for (const { text } of wrong.slice(0, 3)) console.log(`  differs: ${text}`);
}

const inference = new Inference('fp32', weights);
const encode = inference.compile<Sentences>('encoder', (scope, batch) => ({
  states: model.encoder.encode(scope.in('encoder', 'encoder'), batch),
}));
const windows = read<Encoded[]>('states.json').map(({ text }) => model.windowsOf(text)[0]);
const ours = (await encode(sentencesOf(model.encoder, windows).sentences)).states.values;
const file = new Safetensors(join(folder, 'states.safetensors'));
const theirs = windows.flatMap((_, index) => [...file.read(String(index))]);
const gap = theirs.reduce((most, value, index) => Math.max(most, Math.abs(value - ours[index])), 0);
console.log(
  `The hidden states of ${windows.length} sentences, as one batch, differ by ${gap.toExponential(1)} at most`,
);
if (!(gap <= TOLERANCE)) process.exitCode = 1;
