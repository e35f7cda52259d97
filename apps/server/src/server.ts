import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { TooLarge } from '@birte/extraction';
import { messageOf, UserError } from '@birte/platform';
import { createAdaptorServer } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { guard } from './access.ts';
import type { Model } from './admission.ts';
import { extractRoutes } from './extract-routes.ts';
import { navigation } from './paste-page.ts';
import type { QueueBoard } from './queue-board.ts';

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
  // With no referrer at all, a browser would post the form with the Origin "null".
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  // No page loads anything from elsewhere, not even the fonts that bull-board asks for.
  contentSecurityPolicy: { defaultSrc: ["'self'", "'unsafe-inline'", 'data:'], frameAncestors: ["'none'"] },
});

function refusal(error: Error, context: Context): Response {
  const reply = { error: error.message };
  if (error instanceof HTTPException)
    return context.json(reply, error.status, error.status === 429 ? { 'Retry-After': '1' } : {});
  if (error instanceof TooLarge) return context.json(reply, 413);
  // A GET brings no input, so the fault is in the server's database or Redis.
  if (error instanceof UserError) return context.json(reply, context.req.method === 'POST' ? 400 : 503);
  if (!context.req.raw.signal.aborted) console.error(error);
  return context.json(reply, 500);
}

export async function startServer({
  host,
  port,
  token,
  extractor,
  report,
}: ServerOptions): Promise<RunningServer> {
  let board: Promise<QueueBoard> | undefined;
  const withoutModel = new Hono()
    .get('/', (context) => context.redirect('/report'))
    .all('/extract', (context) => context.json({ error: 'Start the server with --model to extract.' }, 404));
  const app = new Hono()
    .use(headers, guard(token))
    .route('/', extractor ? extractRoutes(extractor) : withoutModel)
    .get('/health', (context) => context.json({ relations: extractor?.relations ?? null }))
    .get('/report', async (context) =>
      context.html((await report()).replace('<body>', `<body>${navigation(extractor !== undefined)}`)),
    )
    .get('/queue/*', async (context) => {
      board ??= import('./queue-board.ts').then(({ QueueBoard }) => new QueueBoard());
      return (await board).fetch(context.req.raw);
    })
    .notFound((context) => context.json({ error: 'There is no such page.' }, 404))
    .onError(refusal);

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
      await (await board)?.close();
    },
  };
}
