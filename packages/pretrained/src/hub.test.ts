import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { listen } from '@birte/platform/testing/listen';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hubFile, hubRevision } from './hub.ts';

const WEIGHTS = 'the weights';

/** As the hub does it: an old name redirects to the new one, and a large file to another host. */
async function startHub(serveWeights = (response) => response.end(WEIGHTS)) {
  const tokens = { hub: [], storage: [] };
  const storage = await listen((request, response) => {
    tokens.storage.push(request.headers.authorization);
    serveWeights(response);
  });
  const hub = await listen(({ url, headers }, response) => {
    tokens.hub.push(headers.authorization);
    const commit = { 'x-repo-commit': 'abc123' };
    const tag = `"${createHash('sha256').update(WEIGHTS).digest('hex')}"`;
    if (url.startsWith('/old/')) response.writeHead(307, { location: url.replace('old', 'org/new') }).end();
    else if (url.startsWith('/org/private/'))
      response.writeHead(404, { 'x-error-code': 'RepoNotFound' }).end();
    else if (!url.startsWith('/org/new/')) response.writeHead(401).end();
    else if (url.endsWith('config.json')) response.writeHead(200, commit).end('{}');
    else if (url.endsWith('.safetensors'))
      response.writeHead(302, { ...commit, location: storage, 'x-linked-etag': tag }).end();
    else if (url.endsWith('unmirrored.txt')) response.writeHead(404).end();
    else response.writeHead(404, { ...commit, 'x-error-code': 'EntryNotFound' }).end();
  });
  const cache = scratchFolder();
  for (const [name, value] of Object.entries({
    HF_ENDPOINT: hub,
    HF_HUB_CACHE: cache,
    HF_TOKEN: 'secret',
    HF_HUB_OFFLINE: '',
  }))
    vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return {
    tokens,
    files: () => readdirSync(cache, { recursive: true }).filter((name) => name.includes('safetensors')),
  };
}

test('follows redirects, sends the token to the hub alone, and then works offline', async () => {
  const { tokens, files } = await startHub();
  for (const offline of ['0', '1']) {
    vi.stubEnv('HF_HUB_OFFLINE', offline);
    const revision = await hubRevision('old', 'config.json');
    expect(readFileSync(await hubFile('old', revision, 'model.safetensors'), 'utf8')).toBe(WEIGHTS);
    expect(await hubFile('old', revision, 'vocab.txt')).toBeNull();
  }
  expect(files()).toEqual(['models--old/snapshots/abc123/model.safetensors']);
  expect([new Set(tokens.hub), tokens.storage]).toEqual([new Set(['Bearer secret']), [undefined]]);
  await expect(hubFile('old', 'abc123', 'tokenizer.json')).rejects.toThrow('HF_HUB_OFFLINE');
});

test('keeps nothing of a download that was altered', async () => {
  const { files } = await startHub((response) => response.end('other bytes'));
  await expect(hubFile('org/new', 'abc123', 'model.safetensors')).rejects.toThrow('checksum');
  expect(files()).toEqual([]);
});

test('a 404 is remembered only if the hub says that the commit lacks the file', async () => {
  await startHub();
  await expect(hubFile('org/private', 'abc123', 'config.json')).rejects.toThrow('needs HF_TOKEN');
  expect(await hubFile('org/new', 'abc123', 'unmirrored.txt')).toBeNull();
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect(hubFile('org/private', 'abc123', 'config.json')).rejects.toThrow('not in the cache');
  await expect(hubFile('org/new', 'abc123', 'unmirrored.txt')).rejects.toThrow('not in the cache');
});

test('HF_HUB_DISABLE_IMPLICIT_TOKEN keeps the token back', async () => {
  const { tokens } = await startHub();
  vi.stubEnv('HF_HUB_DISABLE_IMPLICIT_TOKEN', '1');
  await hubRevision('org/new', 'config.json');
  expect(tokens.hub).toEqual([undefined]);
});

test('goes through the proxy that the environment names, but for hosts in NO_PROXY', async () => {
  await startHub();
  const asked = [];
  const proxy = await listen(
    ({ method, url }, response) => {
      asked.push(`${method} ${url}`);
      response.writeHead(200, { 'x-repo-commit': 'proxied' }).end();
    },
    ({ method, url }, socket) => {
      asked.push(`${method} ${url}`);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    },
  );
  const hub = process.env.HF_ENDPOINT;
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, proxy);
  vi.stubEnv('no_proxy', 'localhost, 127.0.0.1');
  expect(await hubRevision('org/new', 'config.json')).toBe('abc123');
  vi.stubEnv('no_proxy', 'localhost');
  expect(await hubRevision('old', 'config.json')).toBe('proxied');
  vi.stubEnv('HF_ENDPOINT', hub.replace('http:', 'https:'));
  await expect(hubRevision('org/other', 'config.json')).rejects.toThrow(/Cannot reach .*403 Forbidden/);
  expect(asked).toEqual([`HEAD ${hub}/old/resolve/main/config.json`, `CONNECT ${new URL(hub).host}`]);
});

test('says what to check when a name is wrong', async () => {
  await startHub();
  await expect(hubRevision('org/typo', 'config.json')).rejects.toThrow(
    'Check the name; a private or gated model needs HF_TOKEN',
  );
  await expect(hubRevision('../no/such/folder', 'config.json')).rejects.toThrow(
    'neither a folder nor a Hugging Face name',
  );
});
