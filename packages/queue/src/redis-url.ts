import { isIP } from 'node:net';
import { UserError } from '@birte/platform';
import type { RedisOptions } from 'ioredis';

export interface RedisAddress {
  options: Pick<RedisOptions, 'host' | 'port' | 'path' | 'db' | 'username' | 'password' | 'tls'>;
  /** For messages. It never holds the password. */
  label: string;
}

function addressOf(url: URL): RedisAddress {
  const login = {
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
  };
  if (url.protocol === 'unix:' && !url.host) {
    const path = decodeURIComponent(url.pathname);
    return { options: { path, password: url.searchParams.get('password') ?? undefined }, label: path };
  }
  // A stray / ? or # in the password would put a piece of it where the host belongs.
  const isPlain = /^\/?\d*$/.test(url.pathname) && !url.search && !url.hash;
  if (!['redis:', 'rediss:'].includes(url.protocol) || !url.hostname || !isPlain) throw new TypeError();
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const tls = url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined;
  const port = Number(url.port || 6379);
  return {
    options: { host, port, db: Number(url.pathname.slice(1)), tls, ...login },
    label: `${url.hostname}:${port}`,
  };
}

export function readRedisUrl(text: string): RedisAddress {
  try {
    return addressOf(new URL(text));
  } catch {
    throw new UserError(
      'REDIS_URL must be redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], rediss://... for TLS, or unix:///PATH. ' +
        'Percent-encode any / ? # or % in the password.',
    );
  }
}
