import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { runFiles } from '@birte/results';
import { trainRun } from '@birte/training';
import { datasetOf, tinyBert, tinyExamples } from '@birte/training/testing/tiny';
import { expect, test } from 'vitest';
import { spaceNeeded } from './disk-space.ts';
import { modelSizes } from './model-sizes.ts';

const dataset = { ...datasetOf(tinyExamples), entityTypes: [] };
const load = async () => dataset;
const planOf = (request) =>
  planRun({ ...request, overrides: { 'train.epochs': 1, ...request.overrides } }, dataset);

/** The bytes of a safetensors file after its header. */
async function trainedBytes(plan) {
  const { modelDir } = await trainRun({
    plan,
    dataset,
    runDir: scratchFolder(),
    device: 'cpu',
    onEvent() {},
  });
  const file = readFileSync(join(modelDir, 'model.safetensors'));
  return file.length - 8 - Number(file.readBigUInt64LE());
}

test('the size of a model is that of the weights that its training saves', async () => {
  const requests = [
    { profile: 'paper', encoder: tinyBert },
    { variant: 'FinePipeline', encoder: tinyBert },
    { model: 'casrel' },
    { model: 'etl-span', encoder: 'random' },
  ];
  const plans = await Promise.all(requests.map(planOf));
  const trained = [];
  for (const plan of plans) trained.push(await trainedBytes(plan));
  expect(await modelSizes(plans, load)).toEqual(trained);
});

test('each slot needs room for checkpoints, and a run that resumes has some of it already', async () => {
  const home = scratchFolder();
  const plans = await Promise.all([1, 2, 3].map((seed) => planOf({ seed })));
  const size = 1e6;
  const measure = async () => [size, size, size];
  expect(await spaceNeeded(home, plans, { keepWeights: true, slots: 2, measure })).toBe(17 * size);
  const { folder } = runFiles(home, plans[0].runId);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'checkpoint.safetensors'), Buffer.alloc(1000));
  expect(await spaceNeeded(home, plans, { keepWeights: false, measure })).toBe(8 * size - 1000);
});
