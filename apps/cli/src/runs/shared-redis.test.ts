import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { eventually } from '@birte/platform/testing/eventually';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { ensureRedis } from '@birte/queue';
import { expect, onTestFinished, test } from 'vitest';
import { newProject } from '../testing/project.ts';

const PASSWORD = 'pa55/w0rd';

async function listen() {
  const server = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: server.address().port };
}

/** A server of our own that wants a password, and TLS if a certificate is given. */
async function startRedis(tls = null) {
  const { server, port } = await listen();
  server.close();
  const { file, env } = await ensureRedis();
  const ports = tls
    ? [
        '--port',
        '0',
        '--tls-port',
        port,
        '--tls-cert-file',
        tls.certificate,
        '--tls-key-file',
        tls.key,
        '--tls-auth-clients',
        'no',
      ]
    : ['--port', port];
  const redis = spawn(file, [...ports, '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD], {
    env,
    cwd: scratchFolder(),
  });
  onTestFinished(() => redis.kill('SIGKILL'));
  let log = '';
  redis.stdout.on('data', (text) => (log += text));
  await eventually(() => expect(log).toContain('Ready to accept'));
  return { redis, url: `${tls ? 'rediss' : 'redis'}://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/2` };
}

test('a worker with only REDIS_URL trains a user’s dataset, and projects stay apart', async () => {
  const env = { REDIS_URL: (await startRedis()).url };
  const [ours, theirs, host] = [newProject({ env }), newProject({ env }), newProject({ env })];
  const sweep = ['sweep', ...ours.tiny, '--seed=1', '--epochs=1'];
  const [{ runId }] = (await ours.json(...sweep)).runs;
  expect(await theirs.json(...sweep)).toMatchObject({ added: 1, runs: [{ runId }] });
  rmSync(join(ours.folder, 'tiny'), { recursive: true });

  expect(await host.worker().done).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Set BIRTE_PROJECT'),
  });
  await theirs.json('cancel', '--all');
  const { stderr } = await host.worker('--until-empty').done;
  expect(existsSync(join(host.home, 'results.db'))).toBe(false);

  expect(await theirs.json('runs')).toMatchObject([{ status: 'cancelled' }]);
  // Even under the project's name, another database does not take its results.
  host.env.BIRTE_PROJECT = readFileSync(join(ours.home, 'project'), 'utf8').trim();
  expect((await host.json('status')).counts.done).toBe(0);
  const [{ modelDir }] = await ours.expectFinished(1, 1);
  expect(modelDir).toBe(join(host.home, 'runs', runId, 'model'));
  const { stdout: log } = await ours.run('logs', runId);
  expect(log).toContain('epoch 1/1');
  expect(stderr + log + readFileSync(join(ours.home, 'results.db'))).not.toContain('w0rd');

  expect((await host.json('prune', '--all')).pruned).toEqual([runId]);
  expect(existsSync(modelDir)).toBe(false);
});

test('TLS works, and checks the certificate', async (context) => {
  const folder = scratchFolder();
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'.split(' ');
  context.skip(
    spawnSync('openssl', [...request, '-keyout', key, '-out', certificate]).status !== 0,
    'needs openssl',
  );
  const project = newProject({ env: { REDIS_URL: (await startRedis({ key, certificate })).url } });
  expect(await project.run('status')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/self.signed/),
  });
  project.env.NODE_EXTRA_CA_CERTS = certificate;
  expect((await project.json('sweep', ...project.tiny, '--seed=1')).added).toBe(1);
});

test('a wrong password, a bad URL, and a silent or absent server are errors that keep the password to themselves', async () => {
  const { url, redis } = await startRedis();
  const project = newProject({ env: { REDIS_URL: url } });
  await project.json('sweep', ...project.tiny, '--seed=1');
  const silent = await listen();
  onTestFinished(() => void silent.server.close());
  const fails = async (badUrl, cause) => {
    project.env.REDIS_URL = badUrl;
    const { status, stderr } = await project.run('status');
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(stderr).not.toContain('w0rd');
  };
  await fails(url.replace('pa55', 'other'), /WRONGPASS/);
  await fails(decodeURIComponent(url), /Percent-encode/);
  await fails(url.replace(/:\d+\//, `:${silent.port}/`), /Cannot use Redis.*timeout/);
  redis.kill('SIGKILL');
  await once(redis, 'exit');
  await fails(url, /ECONNREFUSED/);
  // What the database has can still be read.
  expect(await project.run('runs')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('without the results of 1'),
  });
});
