import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** The address of an HTTP server that ends with the running test. */
export async function listen(handler, onTunnel = () => {}) {
  const server = createServer(handler).on('connect', onTunnel).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
