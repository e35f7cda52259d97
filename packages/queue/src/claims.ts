// A worker takes jobs by hand, and not through a BullMQ processor, so that it asks for one only
// when a slot is free and knows at once when it has lost one.
import { randomUUID } from 'node:crypto';
import type { RunOutcome } from '@birte/results';
import { type Job, Worker } from 'bullmq';
import { attachedWorkers } from './presence.ts';
import { jobIdOf, packOutcome, type RunJob, type RunQueue } from './run-queue.ts';

const OFFER_AGAIN_MS = 2000;
const DAY_SECONDS = 24 * 3600;

/** A job that this worker holds. It ends with `finish`, `putBack` or `passOn`, or by being lost. */
export class Claim {
  readonly runId: string;
  readonly queue: RunQueue;
  readonly job: Job<RunJob>;
  readonly token: string;
  readonly lockMs: number;

  constructor(queue: RunQueue, job: Job<RunJob>, token: string, lockMs: number) {
    this.queue = queue;
    this.job = job;
    this.token = token;
    this.lockMs = lockMs;
    this.runId = job.data.plan.runId;
  }

  /** Extends the lock. A lost job may already be with another worker. */
  async renew(): Promise<'held' | 'lost' | 'cancelled'> {
    if (!(await this.job.extendLock(this.token, this.lockMs))) return 'lost';
    return (await this.queue.redis.sismember(this.queue.key('cancelled'), this.runId)) ? 'cancelled' : 'held';
  }

  async log(line: string): Promise<void> {
    const key = this.queue.key('log', this.runId);
    await this.queue.redis
      .multi()
      .rpush(key, line)
      .expire(key, 7 * DAY_SECONDS)
      .exec();
  }

  /** Whether an earlier holder posted the result, and died before it could end the job. */
  async isDone(): Promise<boolean> {
    return (await this.queue.outcomes.getJob(jobIdOf(this.runId))) !== undefined;
  }

  async finish(outcome: RunOutcome | null): Promise<void> {
    const { outcomes, redis } = this.queue;
    const jobId = outcome?.status === 'done' ? jobIdOf(this.runId) : undefined;
    if (outcome) await outcomes.add(this.runId, packOutcome(outcome), { jobId });
    await redis.del(this.queue.key('log', this.runId), this.queue.key('refusals', this.runId));
    await this.job.moveToCompleted(null, this.token, false);
  }

  /** To the front of the queue. */
  async putBack(): Promise<void> {
    await this.job.moveToWait(this.token);
  }

  /** Leaves the job to the other workers. False if each of them has refused it as well. */
  async passOn(workerId: string): Promise<boolean> {
    const key = this.queue.key('refusals', this.runId);
    await this.queue.redis
      .multi()
      .sadd(key, workerId)
      .expire(key, 7 * DAY_SECONDS)
      .exec();
    const refusers = await this.refusers();
    if ((await attachedWorkers(this.queue)).every(({ id }) => refusers.includes(id))) return false;
    await this.job.moveToDelayed(Date.now() + OFFER_AGAIN_MS, this.token);
    return true;
  }

  refusers(): Promise<string[]> {
    return this.queue.redis.smembers(this.queue.key('refusals', this.runId));
  }
}

export interface Claims {
  /** The next job, or null if none waits. */
  next(): Promise<Claim | null>;
  close(): Promise<void>;
}

/** A job whose lock is not renewed for `lockMs` goes back to the queue, however often that happens. */
export async function openClaims(queue: RunQueue, lockMs: number): Promise<Claims> {
  const worker = new Worker<RunJob>(queue.runs.name, null, {
    ...queue.options,
    lockDuration: lockMs,
    stalledInterval: Math.ceil(lockMs / 4),
    maxStalledCount: Number.MAX_SAFE_INTEGER,
  });
  worker.on('error', () => undefined);
  await worker.startStalledCheckTimer();
  return {
    async next() {
      const token = randomUUID();
      const job = await worker.getNextJob(token, { block: false });
      return job ? new Claim(queue, job, token, lockMs) : null;
    },
    close: () => worker.close(true),
  };
}
