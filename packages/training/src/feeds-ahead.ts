import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { LabelledWindow, Model, ModelConfig } from '@birte/core';
import { entryPath } from '@birte/platform';
import type { FeedPlan, FeedStream } from './feeds.ts';

/** Enough to ride out a pause of the thread, as when it orders the next epoch. */
const STEPS_AHEAD = 32;

export interface FeedTask {
  config: ModelConfig;
  windows: LabelledWindow[];
  plan: FeedPlan;
  firstEpoch: number;
}

/** `feedsFrom` on a thread of its own, which builds the next batches while a step runs. */
export async function* feedsAhead(
  { config }: Model,
  windows: LabelledWindow[],
  plan: FeedPlan,
  firstEpoch: number,
): FeedStream {
  const workerData: FeedTask = { config, windows, plan, firstEpoch };
  await using thread = new Worker(entryPath(import.meta, 'feeds'), { workerData, execArgv: [] });
  thread.postMessage(STEPS_AHEAD);
  for await (const [feeds] of on(thread, 'message', { close: ['exit'] })) {
    thread.postMessage(1);
    yield feeds;
  }
  throw new Error('The thread that builds batches has ended.');
}
