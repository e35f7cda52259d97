// A user's own dataset travels to the workers through Redis, as read and aligned here.
import { gzipSync } from 'node:zlib';
import { type DatasetRef, loadDataset } from '@birte/datasets';
import type { RunQueue } from './run-queue.ts';

export async function shipDataset(queue: RunQueue, ref: DatasetRef): Promise<void> {
  const key = queue.key('dataset', ref.checksum);
  if (await queue.redis.exists(key)) return;
  const packed = gzipSync(JSON.stringify(await loadDataset(ref)), { level: 3 });
  await queue.redis.sadd(queue.key('datasets'), key);
  await queue.redis.set(key, packed);
}

/** Gzipped JSON, or null if Redis does not have it. */
export function shippedDataset(queue: RunQueue, ref: DatasetRef): Promise<Buffer | null> {
  return queue.redis.getBuffer(queue.key('dataset', ref.checksum));
}

export async function dropDatasets(queue: RunQueue): Promise<void> {
  const keys = await queue.redis.smembers(queue.key('datasets'));
  if (keys.length > 0) await queue.redis.del(...keys, queue.key('datasets'));
}
