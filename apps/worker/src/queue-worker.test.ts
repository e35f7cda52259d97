import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { identify, planRun } from '@birte/ablations';
import { findDataset } from '@birte/datasets';
import { eventually } from '@birte/platform/testing/eventually';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { attachedWorkers, collect, openClaims, openQueue, submit } from '@birte/queue';
import { openResults } from '@birte/results';
import { madeUpResult } from '@birte/results/testing/made-up-runs';
import { makeSlots, pickGpus } from '@birte/runs';
import { pathWithFourGpus } from '@birte/runs/testing/stand-in-gpus';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { GpuBackoff } from './gpu-backoff.ts';
import { runWorker } from './queue-worker.ts';

const standIn = join(import.meta.dirname, 'testing', 'stand-in-child.js');
afterEach(() => vi.unstubAllEnvs());

async function newQueue() {
  const home = scratchFolder();
  vi.stubEnv('REDIS_URL', '');
  vi.stubEnv('CUDA_VISIBLE_DEVICES', undefined);
  vi.stubEnv('PATH', pathWithFourGpus(home));
  mkdirSync(join(home, 'held'));
  const store = openResults(home);
  const queue = await openQueue(home, { toSubmit: true, patient: true });
  const stop = new AbortController();
  const workers = [];
  onTestFinished(async () => {
    stop.abort();
    await Promise.all(workers);
    await queue.close();
    store.close();
  });
  const sample = await findDataset('sample');
  return {
    home,
    store,
    queue,
    plans: (...seeds) => Promise.all(seeds.map((seed) => planRun({ seed }, sample))),
    held: () => readdirSync(join(home, 'held')).sort(),
    work(options) {
      const defaults = {
        home,
        slots: makeSlots([], 1),
        signal: stop.signal,
        hungAfterMs: 60_000,
        lostAfterMs: 30_000,
      };
      workers.push(runWorker({ ...defaults, ...options }));
      return workers.at(-1);
    },
  };
}

test('--gpus and CUDA_VISIBLE_DEVICES choose the cards', () => {
  vi.stubEnv('PATH', pathWithFourGpus(scratchFolder()));
  const picked = (visible, given) => {
    vi.stubEnv('CUDA_VISIBLE_DEVICES', visible);
    return pickGpus(given)
      .map(({ gpu }) => gpu.replace('GPU-card', ''))
      .join();
  };
  expect(picked(undefined, 'all')).toBe('0,1,2,3');
  expect(picked(undefined, '3, 1,3')).toBe('3,1');
  expect(picked(undefined, 'CPU')).toBe('');
  expect(picked('2,GPU-card0,-1,3', 'all')).toBe('2,0');
  expect(picked('', undefined)).toBe('');
  expect(() => picked('', 'all')).toThrow(/hides every GPU.*--gpus=cpu/);
  expect(() => picked('2,3', '0')).toThrow(/no visible GPU "0". Choose from: 2, 3/);
});

test('no GPU has more runs than slots, and none idles while runs wait', async () => {
  const { home, store, queue, plans, held, work } = await newQueue();
  const loads = () =>
    [0, 1, 2, 3].map((card) => held().filter((name) => name.startsWith(`gpu GPU-card${card} `)).length);
  let most = 0;
  const watch = setInterval(() => (most = Math.max(most, ...loads())), 5);
  onTestFinished(() => clearInterval(watch));

  await submit(queue, store, await plans(1, 2, 3, 4));
  work({ slots: makeSlots(pickGpus('all'), 2), program: standIn });
  await eventually(() => expect(held()).toHaveLength(4));
  expect(loads()).toEqual([1, 1, 1, 1]);

  await submit(queue, store, await plans(5, 6, 7, 8, 9, 10, 11, 12, 13, 14));
  for (const index of [0, 0, 7, 3, 3, 5]) {
    await eventually(() => expect(loads()).toEqual([2, 2, 2, 2]));
    rmSync(join(home, 'held', held()[index]));
  }
  await eventually(() => expect(loads()).toEqual([2, 2, 2, 2]));
  expect(await queue.runs.getWaitingCount()).toBe(0);
  expect(most).toBe(2);
});

test('the worker backs off from a GPU on which run after run fails, until one succeeds', () => {
  const backoff = new GpuBackoff();
  const [bad, good] = makeSlots(
    [0, 1].map((card) => ({ device: `gpu ${card}`, gpu: `GPU-${card}` })),
    1,
  );
  expect([1, 2, 3, 4].map(() => backoff.after(bad, 'failed'))).toEqual([0, 0, 15, 60]);
  expect([backoff.isBackingOff(bad), backoff.isBackingOff(good)]).toEqual([true, false]);
  backoff.after(bad, 'done');
  expect(backoff.isBackingOff(bad)).toBe(false);
});

test('a worker refuses other data and another results version', async () => {
  const { store, queue, plans, work } = await newQueue();
  const [first, second] = await plans(1, 2);
  const otherData = {
    ...first,
    ...identify(first.spec, 'abc', null),
    dataset: { ...first.dataset, checksum: 'abc' },
  };
  await submit(queue, store, [otherData, { ...second, resultsVersion: 999 }]);
  await work({ untilEmpty: true });
  await collect(queue, store);
  expect(store.summaries()).toMatchObject([
    { status: 'failed', error: expect.stringMatching(/refused.*checksum.*needs abc/) },
    { status: 'failed', error: expect.stringMatching(/refused.*results version.*needs 999/) },
  ]);
});

test('a run that one worker refuses waits for another that is attached', async () => {
  const { home, store, queue, plans, held, work } = await newQueue();
  const [first, second] = await plans(1, 2);
  await submit(queue, store, [first]);
  work({ program: standIn });
  await eventually(() => expect(held()).toEqual(['cpu -1 1']));
  await submit(queue, store, [{ ...second, resultsVersion: 999 }]);
  work({});
  await eventually(async () => expect(await queue.runs.getDelayedCount()).toBe(1));
  expect(await attachedWorkers(queue)).toHaveLength(2);
  rmSync(join(home, 'held', 'cpu -1 1'));
  await eventually(() => expect(held()).toEqual(['cpu -1 2']));
});

test('a worker that loses its lock kills its child', async () => {
  const { store, queue, plans, held, work } = await newQueue();
  await submit(queue, store, await plans(1));
  const worker = work({ program: standIn, untilEmpty: true });
  await eventually(() => expect(held()).toHaveLength(1));
  await queue.redis.flushall();
  // The stand-in never ends by itself, and a worker waits for its children.
  await worker;
  expect((await collect(queue, store)).lost).toHaveLength(1);
});

test.for([false, true])(
  'a job whose worker died just after posting its result does not train again (collected: %s)',
  async (collected) => {
    const { store, queue, plans, held, work } = await newQueue();
    const [plan] = await plans(1);
    await submit(queue, store, [plan]);
    const claims = await openClaims(queue, 30_000);
    const claim = await claims.next();
    vi.spyOn(claim.job, 'moveToCompleted').mockResolvedValue([]);
    await claim.finish({ plan, log: '', status: 'done', result: madeUpResult() });
    if (collected) await collect(queue, store);
    await claim.putBack();
    await claims.close();

    await work({ program: standIn, untilEmpty: true });
    await collect(queue, store);
    expect([held(), store.countByStatus()]).toEqual([[], { done: 1 }]);
  },
);
