import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Batcher } from './batcher.ts';

const BUDGET = 512;

function echo() {
  const batches = [];
  const run = async (texts) => {
    batches.push(texts);
    await setImmediate();
    if (texts.includes('poison')) throw new Error('It died.');
    return texts.map((text) => ({ text, triples: [] }));
  };
  const batcher = new Batcher({ run, costOf: () => 1, budget: BUDGET });
  return { batches, submit: async (...args) => (await batcher.submit(...args)).map(({ text }) => text) };
}
const numbered = (name, length) => Array.from({ length }, (_, index) => `${name} ${index}`);

it('gives each request its own results, in order', async () => {
  const property = fc.property(fc.array(fc.nat(1200), { maxLength: 6 }), async (sizes) => {
    const { submit } = echo();
    const requests = sizes.map((size, index) => numbered(index, size));
    expect(await Promise.all(requests.map((texts) => submit(texts)))).toEqual(requests);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

it('joins the requests that arrive during a batch', async () => {
  const { batches, submit } = echo();
  await Promise.all(['a', 'b', 'c'].map((text) => submit([text])));
  expect(batches).toEqual([['a'], ['b', 'c']]);
});

it('answers a short request before a long one that came first, and drops one that was given up', async () => {
  const { batches, submit } = echo();
  const controller = new AbortController();
  const long = submit(numbered('long', 10 * BUDGET), controller.signal);
  await submit(['short']);
  controller.abort();
  await expect(long).rejects.toThrow('aborted');
  expect(batches.length).toBeLessThanOrEqual(3);
});

it('fails the requests of a batch that fails, and goes on', async () => {
  const { submit } = echo();
  const [failed, later] = [submit(['poison', ...numbered('rest', 2000)]), submit(['fine'])];
  await expect(failed).rejects.toThrow('It died.');
  expect(await later).toEqual(['fine']);
});
