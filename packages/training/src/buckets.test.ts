import { join } from 'node:path';
import { planRun } from '@birte/ablations';
import { readDataset } from '@birte/datasets';
import { publicData } from '@birte/platform/testing/public-data';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBuckets, roomIn } from './buckets.ts';
import { feedsFrom, planFeeds } from './feeds.ts';
import { labelWindows } from './labels.ts';
import { weightlessModel } from './new-model.ts';

test('any batch gets room, and one that was planned for gets a bucket', async () => {
  const sizes = fc.tuple(fc.integer({ min: 1, max: 900 }), fc.nat(40), fc.nat(300));
  const property = fc.property(fc.array(sizes, { minLength: 1, maxLength: 60 }), sizes, (planned, other) => {
    const buckets = planBuckets(planned);
    const given = (needs) => needs.map(roomIn(buckets, needs));
    expect(buckets.length).toBeLessThanOrEqual(6);
    for (const needs of planned) expect(buckets).toContainEqual(given(needs));
    for (const needs of [...planned, other])
      given(needs).forEach((size, axis) => expect(size).toBeGreaterThanOrEqual(needs[axis]));
  });
  await fc.assert(property, { seed: 1 });
});

test.for(['paper', 'best'])(
  'an epoch of WebNLG under %s has few shapes, and little padding',
  async (profile, context) => {
    const dataset = await readDataset(join(publicData(context), 'benchmarks', 'webnlg'));
    const { spec } = await planRun(
      { profile, overrides: { 'encoder.name': null, 'encoder.pretrained': false } },
      dataset,
    );
    const model = await weightlessModel(spec, dataset, null);
    const { windows } = await labelWindows(model, dataset.splits.train);
    const stream = feedsFrom(model, windows, await planFeeds(model, windows, true), 7);
    const shapes = new Set();
    let [real, padded] = [0, 0];
    for (let drawn = 0; drawn < windows.length;) {
      const { feeds, sentences, tokens } = (await stream.next()).value;
      shapes.add(`${feeds[0].sizes}`);
      [drawn, real, padded] = [drawn + sentences, real + tokens, padded + feeds[0].sizes[1]];
    }
    expect(shapes.size).toBeLessThanOrEqual(8);
    expect(1 - real / padded).toBeLessThan(0.25);
  },
);
