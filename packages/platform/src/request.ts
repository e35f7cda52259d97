import type { IncomingMessage } from 'node:http';
import { messageOf, UserError } from './user-error.ts';

const CONNECT_MS = 10_000;
const MOST_REDIRECTS = 10;

export interface RequestOptions {
  method?: 'GET' | 'HEAD';
  /** In lower case. `authorization` is not passed on to another origin. */
  headers?: Record<string, string>;
  /** Whether to follow this redirect. By default, all are followed. */
  follows?: (redirect: IncomingMessage) => boolean;
  /** A connection that is silent for this long ends with a `StalledError`. */
  stallMs?: number;
}

export class StalledError extends Error {}

/** To Node, `example.com` in NO_PROXY is that host alone. To curl and Python it is also its subdomains. */
function proxyEnv(): NodeJS.ProcessEnv {
  const hosts = (process.env.no_proxy || process.env.NO_PROXY)?.match(/[^,\s]+/g) ?? [];
  return { ...process.env, no_proxy: hosts.flatMap((host) => [host, `.${host}`]).join() };
}

/** `fetch` follows HTTPS_PROXY only if the whole process is told to, which a library must not do. */
async function send(
  url: URL,
  { method, headers, stallMs = 30_000 }: RequestOptions,
): Promise<IncomingMessage> {
  const client = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const agent = new client.Agent({ proxyEnv: proxyEnv(), timeout: CONNECT_MS });
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const sent = client.request(url, { method, agent, headers: { 'user-agent': 'birte', ...headers } });
    sent.on('error', reject).on('response', (received) => resolve((response = received)));
    // This takes the place of the agent's timeout once the socket has connected.
    sent.setTimeout(stallMs, () =>
      (response ?? sent).destroy(
        sent.socket?.connecting
          ? new Error('the connection timed out')
          : new StalledError(`nothing came for ${stallMs / 1000} s`),
      ),
    );
    sent.end();
  });
}

/** An HTTP request through the environment's proxy. A host that cannot be reached is a `UserError`. */
export async function request(url: string, options: RequestOptions = {}): Promise<IncomingMessage> {
  const headers = { ...options.headers };
  try {
    let target = new URL(url);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await send(target, { ...options, headers });
      const { location } = response.headers;
      const isRedirect = location && [301, 302, 303, 307, 308].includes(response.statusCode ?? 0);
      if (!isRedirect || options.follows?.(response) === false)
        return options.method === 'HEAD' ? response.resume() : response;
      response.destroy();
      const next = new URL(location, target);
      if (next.origin !== target.origin) delete headers.authorization;
      target = next;
    }
    throw new Error('too many redirects');
  } catch (error) {
    // A host with several addresses fails with an error for each, and no message of its own.
    const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new UserError(`Cannot reach ${url}: ${reason}.`, { cause: error });
  }
}
