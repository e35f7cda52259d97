import { messageOf, notice, UserError } from '@birte/platform';
import { Redis } from 'ioredis';
import { CLIENT_PREFIX, PrivateRedis } from './private-redis.ts';
import { readRedisUrl, type RedisAddress } from './redis-url.ts';

const CONNECT_MS = 4000;
const RECONNECT_MS = 250;

export interface Connection {
  redis: Redis;
  /** Whether this is the project's own server, and so all its workers are on this host. */
  isPrivate: boolean;
  close(): Promise<void>;
}

export interface ConnectionOptions {
  /** Waits out a Redis that goes away later, where a short command would fail. */
  patient?: boolean;
}

/** The first connection is tried once. ioredis would try for ever, and hide the cause. */
async function connectOnce(redis: Redis, label: string): Promise<void> {
  const { retryStrategy, socketTimeout } = redis.options;
  Object.assign(redis.options, { retryStrategy: null, socketTimeout: CONNECT_MS });
  let cause: unknown;
  const remember = (error: unknown): unknown => (cause ??= error);
  redis.on('error', remember);
  await redis.connect().catch(remember);
  redis.off('error', remember);
  if (cause) {
    if (redis.status !== 'end') redis.disconnect();
    const reason = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
    throw new UserError(`Cannot use Redis at ${label}: ${reason}`);
  }
  Object.assign(redis.options, { retryStrategy, socketTimeout });
}

/** Connects to REDIS_URL, or else to the project's own server. Fails within seconds if it cannot. */
export async function connect(
  home: string,
  { patient = false }: ConnectionOptions = {},
): Promise<Connection> {
  const url = process.env.REDIS_URL?.trim();
  const server = url ? null : new PrivateRedis(home);
  const { options, label }: RedisAddress = server
    ? { options: { path: server.socket }, label: `${home}/redis (see redis.log there)` }
    : readRedisUrl(url as string);
  const redis = new Redis({
    ...options,
    connectionName: `${CLIENT_PREFIX}${process.pid}`,
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    disconnectTimeout: 100,
    socketTimeout: 60_000,
    maxLoadingRetryTime: 20,
    retryStrategy: () => RECONNECT_MS,
    maxRetriesPerRequest: patient ? null : 12,
  });
  // Errors are not printed: one about logging in carries the password.
  redis.on('error', () => undefined);
  await (server ? server.start(() => connectOnce(redis, label)) : connectOnce(redis, label));

  let isDisconnected = false;
  let restart: Promise<void> | null = null;
  const onReconnecting = (): void => {
    if (!isDisconnected) notice(`Lost Redis at ${label}. Trying again.`);
    isDisconnected = true;
    if (!server) return;
    restart ??= server
      .start()
      .catch((error: unknown) => notice(messageOf(error)))
      .finally(() => (restart = null));
  };
  redis.on('reconnecting', onReconnecting).on('ready', () => {
    if (isDisconnected) notice('Redis is back.');
    isDisconnected = false;
  });

  return {
    redis,
    isPrivate: server !== null,
    async close() {
      redis.off('reconnecting', onReconnecting);
      await restart;
      if (server) await server.leave(redis);
      else redis.disconnect();
    },
  };
}
