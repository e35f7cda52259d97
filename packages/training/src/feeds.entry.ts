// Builds as many steps' feeds as each message asks for.
import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { buildModel } from '@birte/core';
import type { FeedTask } from './feeds-ahead.ts';
import { feedsFrom } from './feeds.ts';

const { config, windows, plan, firstEpoch } = workerData as FeedTask;
const steps = feedsFrom(buildModel(config), windows, plan, firstEpoch);
for await (const [count] of on(parentPort!, 'message')) {
  for (let sent = 0; sent < count; sent++) {
    const { value } = await steps.next();
    parentPort!.postMessage(
      value,
      value.feeds.flatMap(({ int32, float32 }) => [int32.buffer, float32.buffer]),
    );
  }
}
