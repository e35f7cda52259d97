import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { planSingleRun } from './single-run.ts';

const sentences = {
  en: 'was born in a small town near the river, and has worked for many years at the university of',
  de: 'wurde in einer kleinen Stadt am Fluss geboren und arbeitet seit vielen Jahren an der Universität von',
};
const [english, multilingual] = ['google-bert/bert-base-cased', 'google-bert/bert-base-multilingual-cased'];

function datasetIn(language) {
  const folder = scratchFolder();
  // A cache that knows both checkpoints' commits, so that planning asks no server.
  for (const name of [english, multilingual]) {
    const refs = join(folder, 'hub', `models--${name.replace('/', '--')}`, 'refs');
    mkdirSync(refs, { recursive: true });
    writeFileSync(join(refs, 'main'), 'abc');
  }
  vi.stubEnv('HF_HUB_CACHE', join(folder, 'hub'));
  onTestFinished(() => vi.unstubAllEnvs());
  const records = Array.from({ length: 40 }, (_, index) => ({
    text: `Ada${index} ${sentences[language]} Dorn.`,
    triple_list: [[`Ada${index}`, 'at', 'Dorn']],
  }));
  writeFileSync(join(folder, 'labels.json'), JSON.stringify(records));
  return join(folder, 'labels.json');
}

test.each([
  ['en', {}, 'best', english, true],
  ['de', {}, 'best', multilingual, true],
  ['en', { model: 'etl-span' }, 'best', english, true],
  ['de', { encoder: 'bert' }, 'best', english, true],
  ['de', { profile: 'quick' }, 'quick', null, false],
])('own data in %s with %j trains %s on %s', async (language, request, profile, name, isAnnounced) => {
  const { plan, announce } = await planSingleRun({ dataset: datasetIn(language), request, seeds: [1] });
  expect([plan.spec.profile, plan.spec.encoder.name, Boolean(announce)]).toEqual([
    profile,
    name,
    isAnnounced,
  ]);
});

test('the sample keeps the profile quick', async () => {
  expect((await planSingleRun({ dataset: 'sample', request: {}, seeds: [1] })).plan.spec.profile).toBe(
    'quick',
  );
});
