import { checkData, readDataset } from '@birte/datasets';
import { expect, test } from 'vitest';
import { generateSample } from './generate.ts';

test('data/sample is what the generator makes', async () => {
  expect((await readDataset('sample')).splits).toEqual(generateSample());
});

test('the sample is clean and varied, and its test split has new names and old', async () => {
  const report = await checkData('sample');
  expect(report).toMatchObject({
    unaligned: 0,
    recallCeiling: { nearest: 1 },
    sharedTexts: [],
    unseenRelations: [],
  });
  const { relations, normal, seo, epo, withoutTriples } = report.splits.test;
  expect(Math.min(relations, normal, seo, epo, withoutTriples)).toBeGreaterThanOrEqual(10);
  const { train, test: held } = generateSample();
  const known = train.map(({ text }) => text).join('\n');
  const subjects = held.flatMap(({ triples }) => triples.map(({ subject }) => subject.text));
  const unseenShare = subjects.filter((name) => !known.includes(name)).length / subjects.length;
  expect(unseenShare).toBeGreaterThan(0.25);
  expect(unseenShare).toBeLessThan(0.5);
});
