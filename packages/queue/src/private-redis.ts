// With no REDIS_URL, a project has its own redis-server. Whoever needs it starts it, and the last
// to leave stops it. Both happen under one lock, so nobody joins a server that is being stopped.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '@birte/platform';
import { withLock } from '@birte/results';
import type { Redis } from 'ioredis';
import { ensureRedis } from './redis-program.ts';

const LONGEST_SOCKET_PATH = 100;
const LONGEST_REPLAY_BYTES = 1e6;
/** Every birte process names its connection so. BullMQ's own connections have other names. */
export const CLIENT_PREFIX = 'birte-';

const settings = {
  port: '0',
  unixsocket: 'redis.sock',
  unixsocketperm: '600',
  // As nobody's child, it outlives a command whose whole tree of processes is stopped.
  daemonize: 'yes',
  pidfile: 'redis.pid',
  logfile: 'redis.log',
  save: '',
  appendonly: 'yes',
  appendfsync: 'always',
};

async function figuresOf(redis: Redis): Promise<Record<string, number>> {
  const figures = [...(await redis.info()).matchAll(/^(\w+):(\d+)/gm)];
  return Object.fromEntries(figures.map(([, name, value]) => [name, Number(value)]));
}

/** Each start replays the append-only file, so a long one is replaced by a snapshot before the stop. */
async function compact(redis: Redis): Promise<void> {
  const { aof_current_size: size, aof_base_size: snapshot, used_memory: live } = await figuresOf(redis);
  if (size - snapshot < LONGEST_REPLAY_BYTES && snapshot <= live) return;
  // This fails only if Redis has begun a rewrite of its own.
  await redis.bgrewriteaof().catch(() => undefined);
  while ((await figuresOf(redis)).aof_rewrite_in_progress) await setTimeout(10);
}

export class PrivateRedis {
  readonly socket: string;
  readonly #folder: string;
  readonly #descriptor: number;

  constructor(home: string) {
    this.#folder = join(home, 'redis');
    mkdirSync(this.#folder, { recursive: true });
    this.#descriptor = openSync(this.#folder, 'r');
    const path = join(this.#folder, settings.unixsocket);
    const isShort = Buffer.byteLength(path) <= LONGEST_SOCKET_PATH;
    this.socket = isShort ? path : `/proc/self/fd/${this.#descriptor}/${settings.unixsocket}`;
  }

  /** Starts the server unless it is up. It stays up at least until `connect` has finished. */
  start(connect?: () => Promise<void>): Promise<void> {
    return this.#locked(async () => {
      if (!(await this.#answers())) await this.#launch();
      await connect?.();
    });
  }

  /** Disconnects, and stops the server if no other process is using it. */
  async leave(redis: Redis): Promise<void> {
    await this.#locked(async () => {
      try {
        if (redis.status !== 'ready') return;
        const clients = String(await redis.client('LIST')).split(` name=${CLIENT_PREFIX}`).length - 1;
        if (clients > 1) return void (await redis.quit());
        // The server answers by closing the connection, which is then not to be opened again.
        redis.options.retryStrategy = null;
        await compact(redis);
        await redis.shutdown().catch(() => undefined);
      } finally {
        if (redis.status !== 'end') redis.disconnect();
      }
    });
    closeSync(this.#descriptor);
  }

  #locked(work: () => Promise<void>): Promise<void> {
    return withLock(join(this.#folder, 'lock'), work);
  }

  async #answers(): Promise<boolean> {
    const probe = createConnection(this.socket);
    try {
      await once(probe, 'connect');
      return true;
    } catch {
      return false;
    } finally {
      probe.destroy();
    }
  }

  async #launch(): Promise<void> {
    const { file, env } = await ensureRedis();
    chmodSync(this.#folder, 0o700);
    const logFile = join(this.#folder, settings.logfile);
    const log = openSync(logFile, 'w');
    const { stdio } = spawn(
      file,
      Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]),
      { cwd: this.#folder, env: { ...process.env, ...env }, stdio: ['ignore', log, log, 'pipe'] },
    ).on('error', (error) => appendFileSync(logFile, error.message));
    closeSync(log);
    // The daemon inherits this pipe, which therefore closes only if it dies.
    const pipe = (stdio[3] as Readable).resume();
    while (!(await this.#answers())) {
      if (pipe.closed) {
        const lastLine = readFileSync(logFile, 'utf8').trim().split('\n').at(-1);
        throw new UserError(`Redis did not start in ${this.#folder}: ${lastLine}`);
      }
      await setTimeout(10);
    }
    pipe.destroy();
  }
}
