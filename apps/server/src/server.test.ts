// What the server refuses. A stand-in model lets a test hold requests open; the command's tests use a real one.
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { checkExposure } from './access.ts';
import { startServer } from './server.ts';

const TOKEN = '0123456789abcdef';

async function serve({ token = undefined, held = false } = {}) {
  let release;
  const released = held && new Promise((resolve) => (release = resolve));
  const extract = vi.fn(async (texts) => (await released, texts.map((text) => ({ ...text, triples: [] }))));
  const extractor = { relations: ['in'], entityTypes: [], examples: [], extract };
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    token,
    extractor,
    report: async () => '<body>',
  });
  onTestFinished(() => (release?.(), server.close()));

  /** Not fetch, which will not set Host. */
  async function ask(path, body = undefined, headers = {}) {
    const sent = request(server.url + path, { method: body === undefined ? 'GET' : 'POST', headers });
    const isRaw = typeof body !== 'object' || Buffer.isBuffer(body);
    const [response] = await once(sent.end(isRaw ? body : JSON.stringify(body)), 'response');
    return { status: response.statusCode, headers: response.headers, body: await json(response) };
  }
  return { ask, extract, release, url: server.url };
}

describe('access', () => {
  it('answers only to loopback names and to its own pages', async () => {
    const { ask, url, extract } = await serve();
    const status = async (headers) => (await ask('/extract', { text: 'a' }, headers)).status;
    for (const headers of [
      { host: 'other.example' },
      { host: '127.0.0.1.example' },
      { origin: 'https://other.example' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' },
    ])
      expect(await status(headers), JSON.stringify(headers)).toBe(403);
    for (const path of ['/', '/report', '/queue', '/queue/runs/0123'])
      expect((await ask(path, undefined, { host: 'other.example' })).status).toBe(403);
    expect(extract).not.toHaveBeenCalled();
    for (const headers of [{}, { origin: url }, { host: 'localhost:9' }, { host: '[::1]:9' }])
      expect(await status(headers), JSON.stringify(headers)).toBe(200);
  });

  it('needs a token off loopback', () => {
    for (const host of ['0.0.0.0', '::', '', 'my-host', '127.example'])
      expect(() => checkExposure(host, undefined)).toThrow('needs a token');
    expect(() => checkExposure('0.0.0.0', 'short')).toThrow('will not do');
    expect(() => checkExposure('0.0.0.0', TOKEN)).not.toThrow();
  });

  it('takes the token as a bearer or a password, under any name', async () => {
    const { ask } = await serve({ token: TOKEN });
    const as = (authorization) => ask('/health', undefined, { host: 'models.example', authorization });
    for (const wrong of ['', `Bearer ${TOKEN}x`, `Basic ${btoa(`${TOKEN}:`)}`, 'Basic !'])
      expect(await as(wrong)).toMatchObject({
        status: 401,
        headers: { 'www-authenticate': 'Basic realm="birte"' },
      });
    for (const right of [`Bearer ${TOKEN}`, `Basic ${btoa(`anyone:${TOKEN}`)}`])
      expect(await as(right)).toMatchObject({ status: 200, body: { relations: ['in'] } });
  });
});

describe('POST /extract', () => {
  it.each([
    ['plain text', 'Mira lives here', 400, 'not JSON'],
    ['Latin-1', Buffer.from('{"text":"Belém"}', 'latin1'), 400, 'not UTF-8'],
    ['a number', { texts: ['a', 1] }, 400, 'Send {"text"'],
    ['a key that would be ignored', { text: 'a', threshold: 0.1 }, 400, 'other keys'],
    ['too many texts', { texts: Array(10_001).fill('') }, 413, '10000 texts'],
    ['an id of another type', { text: 'a', id: [1] }, 400, 'an "id"'],
    ['an id that would lose digits', '{"text": "a", "id": 12345678901234567890}', 400, 'below 2^53'],
    ['two million numbers', `{"texts":[${'1,'.repeat(1.9e6)}1]}`, 413, '10000 texts'],
    ['deep nesting', `{"texts":${'['.repeat(1.9e6)}${']'.repeat(1.9e6)}}`, 413, '10000 texts'],
    ['many keys', `{${Array.from({ length: 3e5 }, (_, key) => `"${key}":0`)}}`, 413, '10000 texts'],
    ['too long a body', { text: 'a'.repeat(4e6) }, 413, '4 MB'],
  ])('refuses %s', async (_, body, status, cause) => {
    const { ask } = await serve();
    expect(await ask('/extract', body)).toMatchObject({
      status,
      body: { error: expect.stringContaining(cause) },
    });
  });

  it('refuses a huge body before it is sent', async () => {
    const { ask } = await serve();
    const answer = await ask('/extract', '', { 'content-length': 1e9, connection: 'close' });
    expect(answer).toMatchObject({ status: 413, body: { error: expect.stringContaining('4 MB') } });
  });

  it('passes ids through', async () => {
    const { ask } = await serve();
    expect((await ask('/extract', { text: 'a', id: 0 })).body).toEqual({ id: 0, text: 'a', triples: [] });
    const { body } = await ask('/extract', { texts: ['a', { text: 'b', id: '7' }, { text: 'c' }] });
    expect(body.results).toStrictEqual([
      { text: 'a', triples: [] },
      { id: '7', text: 'b', triples: [] },
      { text: 'c', triples: [] },
    ]);
  });

  it('takes the most texts with ids, whatever marks they hold', async () => {
    const { ask } = await serve();
    const texts = Array.from({ length: 10_000 }, (_, id) => ({ id, text: '\\",[{:,,,,\\' }));
    expect((await ask('/extract', { texts })).body.results).toMatchObject(texts);
  });

  it('reads a body with a byte order mark', async () => {
    const { ask } = await serve();
    expect((await ask('/extract', '\ufeff{"texts":["a"]}')).body).toEqual({
      results: [{ text: 'a', triples: [] }],
    });
  });

  it.each([
    ['requests', 256, { text: 'a' }],
    ['characters', 4, { texts: Array(2).fill('a'.repeat(1e6)) }],
  ])('answers 429 while too many %s wait, and then recovers', async (_, count, body) => {
    const { ask, extract, release } = await serve({ held: true });
    const waiting = Array.from({ length: count }, () => ask('/extract', body));
    await vi.waitFor(() => expect(extract).toHaveBeenCalledTimes(count), 60_000);
    expect(await ask('/extract', { text: 'a' })).toMatchObject({
      status: 429,
      headers: { 'retry-after': '1' },
    });
    expect((await ask('/health')).status).toBe(200);
    release();
    expect(new Set((await Promise.all(waiting)).map(({ status }) => status))).toEqual(new Set([200]));
    expect((await ask('/extract', body)).status).toBe(200);
  });
});
