import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { messageOf, UserError } from '@birte/platform';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { guard } from './access.ts';
import type { Model } from './admission.ts';
import { extractRoutes } from './extract-routes.ts';
import { siteLinks } from './pages/site.ts';
import { queueRoutes } from './queue-routes.ts';
import { QueueWatch } from './queue-watch.ts';
import { refusal } from './refusal.ts';

export interface ServerOptions {
  host: string;
  port: number;
  token?: string;
  extractor?: Model;
  /** The report's page as it stands. */
  report(): Promise<string>;
}

export interface RunningServer {
  url: string;
  /** Lets the requests that are under way finish. */
  close(): Promise<void>;
}

const headers = secureHeaders({
  // With no referrer at all, a browser would post with the Origin "null".
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  // Each page has the rest of its policy in it.
  contentSecurityPolicy: { frameAncestors: ["'none'"] },
});

function notFound(message: string): never {
  throw new HTTPException(404, { message });
}

export async function startServer({
  host,
  port,
  token,
  extractor,
  report,
}: ServerOptions): Promise<RunningServer> {
  const hasModel = extractor !== undefined;
  const watch = new QueueWatch();
  const withoutModel = new Hono()
    .get('/', (context) => context.redirect('/report'))
    .all('/extract', () => notFound('Start the server with --model to extract.'));
  const app = new Hono()
    .use(headers, guard(token))
    .route('/', extractor ? extractRoutes(extractor) : withoutModel)
    .route('/', queueRoutes(watch, hasModel))
    .get('/health', (context) => context.json({ relations: extractor?.relations ?? null }))
    .get('/report', async (context) =>
      context.html((await report()).replace('<body>', `<body>${siteLinks({ path: '/report', hasModel })}`)),
    )
    .all('*', () => notFound('There is no such page.'))
    .onError(refusal(hasModel));

  const server = createAdaptorServer({ fetch: app.fetch }) as Server;
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new UserError(`Cannot serve: ${messageOf(error)}. Choose another --port or --host.`);
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      // A connection that is kept alive would hold the server open after its last answer.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      await once(server.close(), 'close');
      clearInterval(sweep);
      await watch.close();
    },
  };
}
