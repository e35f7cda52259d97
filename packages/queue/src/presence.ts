// Each worker says what its slots are doing, in a key that expires if the worker dies.
import type { RunProgress } from '@birte/results';
import type { RunQueue } from './run-queue.ts';

export interface SlotState {
  /** `cpu` or `gpu 0`. */
  device: string;
  runId: string | null;
  progress: RunProgress | null;
}

export interface WorkerState {
  id: string;
  host: string;
  pid: number;
  slots: SlotState[];
}

export async function announce(queue: RunQueue, state: WorkerState, lifeMs: number): Promise<void> {
  await queue.redis.set(queue.key('worker', state.id), JSON.stringify(state), 'PX', lifeMs);
  await queue.redis.sadd(queue.key('workers'), state.id);
}

export async function withdraw(queue: RunQueue, workerId: string): Promise<void> {
  await queue.redis.srem(queue.key('workers'), workerId);
}

export async function attachedWorkers(queue: RunQueue): Promise<WorkerState[]> {
  const workers: WorkerState[] = [];
  for (const id of (await queue.redis.smembers(queue.key('workers'))).sort()) {
    const state = await queue.redis.get(queue.key('worker', id));
    if (state) workers.push(JSON.parse(state) as WorkerState);
    else await withdraw(queue, id);
  }
  return workers;
}
