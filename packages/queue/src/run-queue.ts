// SQLite is the record, and Redis holds only work in transit. Runs go out through one BullMQ queue
// and their outcomes come back through another. A job is removed as soon as its outcome is posted.
import { gunzipSync, gzipSync } from 'node:zlib';
import type { RunPlan } from '@birte/config';
import type { RunOutcome } from '@birte/results';
import { Queue, type QueueOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { connect, type Connection, type ConnectionOptions } from './connection.ts';
import { knownProject, ownProject } from './project.ts';

export interface RunJob {
  plan: RunPlan;
  /** With false, the worker deletes the model once it is scored. */
  keepWeights: boolean;
}

/** The job's name is the run's id. */
export interface OutcomeJob {
  /** Gzipped JSON in base 64, as predictions can take megabytes. */
  packed: string;
}

/** BullMQ refuses an id that is all digits, as one run id in 280 is. */
export function jobIdOf(runId: string): string {
  return `run-${runId}`;
}

export function packOutcome(outcome: RunOutcome): OutcomeJob {
  return { packed: gzipSync(JSON.stringify(outcome)).toString('base64') };
}

export function unpackOutcome({ packed }: OutcomeJob): RunOutcome {
  return JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString()) as RunOutcome;
}

/** One project's part of a Redis. */
export class RunQueue {
  readonly redis: Redis;
  readonly options: QueueOptions;
  readonly runs: Queue<RunJob>;
  readonly outcomes: Queue<OutcomeJob>;
  readonly connection: Connection;
  readonly project: string;

  constructor(connection: Connection, project: string) {
    this.connection = connection;
    this.project = project;
    this.redis = connection.redis;
    this.options = { connection: this.redis, prefix: `birte:${project}` };
    const options = { ...this.options, streams: { events: { maxLen: 100 } } };
    this.runs = new Queue('runs', {
      ...options,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    this.outcomes = new Queue('outcomes', options);
    // These repeat the connection's errors.
    for (const queue of [this.runs, this.outcomes]) queue.on('error', () => undefined);
  }

  key(
    kind: 'cancelled' | 'dataset' | 'datasets' | 'log' | 'refusals' | 'worker' | 'workers',
    id = '',
  ): string {
    return `${this.options.prefix}:${kind}:${id}`;
  }

  /** The ids of the runs that have a job, read in one step so that none is missed as it moves. */
  async liveRuns(): Promise<Set<string>> {
    return this.#runsIn(['waiting', 'delayed', 'active']);
  }

  async activeRuns(): Promise<Set<string>> {
    return this.#runsIn(['active']);
  }

  /** What a run in training has logged so far. */
  async liveLog(runId: string): Promise<string> {
    return (await this.redis.lrange(this.key('log', runId), 0, -1)).map((line) => `${line}\n`).join('');
  }

  /** Leaves the connection open. */
  async release(): Promise<void> {
    await Promise.all([this.runs.close(), this.outcomes.close()]);
  }

  async close(): Promise<void> {
    await this.release();
    await this.connection.close();
  }

  async #runsIn(states: ('waiting' | 'delayed' | 'active')[]): Promise<Set<string>> {
    const jobIds = await this.runs.getRanges(states, 0, -1);
    return new Set(jobIds.map((jobId) => jobId.slice(jobIdOf('').length)));
  }
}

export interface OpenOptions extends ConnectionOptions {
  /** Names the project if it has no name yet. A home that only looks must stay free to serve another's. */
  toSubmit?: boolean;
}

/** The queue of the project whose database is in `home`. */
export async function openQueue(home: string, options: OpenOptions = {}): Promise<RunQueue> {
  const project = options.toSubmit ? await ownProject(home) : (knownProject(home) ?? 'unnamed');
  return new RunQueue(await connect(home, options), project);
}
