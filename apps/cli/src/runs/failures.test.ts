// Each of these breaks a sweep on a real Redis with real training children.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@birte/platform';
import { eventually } from '@birte/platform/testing/eventually';
import { tryLock } from '@birte/results';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { newProject } from '../testing/project.ts';
import { childrenOf, killNow, redisOf } from '../testing/tiny-runs.ts';

/** Long enough to be broken in the middle. */
const EPOCHS = 40;

async function queued(epochs = EPOCHS) {
  const project = newProject();
  const sweep = ['sweep', ...project.tiny, '--seed=1', `--epochs=${epochs}`];
  const [{ runId }] = (await project.json(...sweep)).runs;
  return { ...project, sweep, runId };
}

test('a killed child and then a hung one resume, and give the result of an undisturbed run', async () => {
  const project = await queued();
  const worker = project.worker('--until-empty');
  await worker.says(/epoch 2\//);
  killNow(childrenOf(project.home));
  await worker.says(/It was killed.*Trying again[^]*epoch/);
  worker.child.kill('SIGINT');
  expect(await worker.done).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Put back in the queue'),
  });
  expect((await project.json('status')).counts).toMatchObject({ queued: 1, running: 0 });

  const next = project.worker('--until-empty', '--hung-after=10');
  await next.says(/epoch \d/);
  killNow(childrenOf(project.home), 'SIGSTOP');
  const { stderr } = await next.done;
  expect(stderr).toContain('It hung');
  expect(stderr).not.toContain('epoch 1/');
  await project.expectFinished(1, EPOCHS);

  const calm = newProject();
  await calm.json('train', ...project.tiny, `--epochs=${EPOCHS}`);
  const figures = (store) =>
    store
      .finishedRuns()
      .map(({ runId, result }) => [runId, result.test, result.epochs.map(({ loss }) => loss)]);
  expect(project.read(figures)).toEqual(calm.read(figures));
});

test('stopping Nx makes its worker put the run back', async () => {
  const project = await queued(100_000);
  const env = { ...process.env, ...project.env };
  const nx = spawn(join(packageRoot, 'node_modules/.bin/nx'), ['run', 'experiments:worker', '--gpus=cpu'], {
    cwd: packageRoot,
    env,
  });
  onTestFinished(() => nx.kill());
  let output = '';
  for (const stream of [nx.stdout, nx.stderr]) stream.on('data', (text) => (output += text));
  await eventually(() => expect(output).toContain('epoch 1/'));
  nx.kill('SIGINT');
  await once(nx, 'exit');
  expect(await project.json('status')).toMatchObject({ counts: { queued: 1, running: 0 }, workers: [] });
  expect(childrenOf(project.home)).toEqual([]);
});

test('a worker killed twice leaves no orphan, and its run goes on', async () => {
  const project = await queued();
  for (let kills = 0; kills < 2; kills++) {
    const worker = project.worker();
    await worker.says(/epoch \d/);
    worker.child.kill('SIGKILL');
    await eventually(() => expect(childrenOf(project.home)).toEqual([]));
  }
  await project.worker('--until-empty').done;
  await project.expectFinished(1, EPOCHS);
  expect(project.starts(project.runId)).toBe(3);
});

test('a killed Redis is started again, with its jobs, and the run does not notice', async () => {
  const project = await queued();
  const worker = project.worker('--until-empty', '--lost-after=30');
  await worker.says(/epoch 2\//);
  killNow(redisOf(project.home));
  expect((await worker.done).stderr).toContain('Redis is back');
  await project.expectFinished(1, EPOCHS);
  expect(project.starts(project.runId)).toBe(1);
});

test('a collector killed in the middle of its work loses nothing', async () => {
  const project = await queued(1);
  await project.worker('--until-empty').done;
  // While we hold the database, the collector cannot get past the outcome that it has read.
  const database = new Sqlite(join(project.home, 'results.db')).exec('BEGIN IMMEDIATE');
  const collector = project.start('runs');
  await eventually(() => {
    const lock = tryLock(join(project.home, 'queue.lock'));
    lock?.[Symbol.dispose]();
    expect(lock).toBeNull();
  });
  await new Promise((resolve) => setTimeout(resolve, 300));
  collector.child.kill('SIGKILL');
  await collector.done;
  database.close();
  expect(project.read((store) => store.finishedRuns())).toEqual([]);
  await project.expectFinished(1, 1);
});

test('after Redis is wiped, the sweep queues what was lost, and nothing trains twice', async () => {
  const project = await queued(1);
  await project.worker('--until-empty').done;
  rmSync(join(project.home, 'redis'), { recursive: true });
  expect((await project.json('status')).lost).toEqual([project.runId]);
  expect((await project.json(...project.sweep, '--seed=2')).added).toBe(2);
  const { stderr } = await project.worker('--until-empty').done;
  expect(stderr.match(/seed \d {2}epoch/g)).toEqual(['seed 2  epoch']);
  await project.expectFinished(2, 1);
});

test('the same sweep submitted twice at once, to a new home, trains each run once', async () => {
  const project = newProject();
  const sweep = ['sweep', ...project.tiny, '--seeds=1,2', '--epochs=1', '--wait'];
  const sweeps = Promise.all([project.json(...sweep), project.json(...sweep)]);
  const worker = project.worker();
  const [first, second] = await sweeps;
  expect(first.added + second.added).toBe(2);
  worker.child.kill('SIGTERM');
  await worker.done;
  const runs = await project.expectFinished(2, 1);
  expect(runs.map(({ runId }) => project.starts(runId))).toEqual([1, 1]);
});

test('a failed run says why, fails --wait, and can be retried', async () => {
  const project = newProject();
  const vectors = join(project.folder, 'vectors.txt');
  writeFileSync(vectors, `in ${Array(16).fill(0.1).join(' ')}\n`);
  const run = [...project.tiny, '--seed=1', '--epochs=1', '--set=encoder.glove=vectors.txt'];
  const sweep = project.start('sweep', ...run, '--wait');
  await sweep.says(/no worker is attached/);
  renameSync(vectors, `${vectors}.away`);
  await project.worker('--until-empty').done;
  expect((await sweep.done).status).toBe(1);
  expect((await project.run('status')).stdout).toMatch(/failed .*refused the run.*vectors.txt is missing/);

  renameSync(`${vectors}.away`, vectors);
  expect((await project.json('retry')).queued).toHaveLength(1);
  const waiting = project.start('train', ...run, '--queue', '--json');
  await waiting.says(/Queued 0 of 1/);
  await project.worker('--until-empty').done;
  expect(JSON.parse((await waiting.done).stdout)).toMatchObject({ test: { gold: 10 } });
  await project.expectFinished(1, 1);
});

test('an active run shows in status and logs, and cancelling it stops its child for good', async () => {
  const project = await queued(100_000);
  const worker = project.worker('--until-empty');
  await worker.says(/epoch 2\//);
  await eventually(async () =>
    expect((await project.run('status')).stdout).toMatch(
      new RegExp(`cpu +${project.runId}.*epoch \\d+/100000.*dev F1.*left\\s+Left: about`),
    ),
  );
  expect((await project.json(...project.sweep)).runs).toMatchObject([{ status: 'running' }]);
  const follower = project.start('logs', project.runId.slice(0, 5), '--follow');
  await eventually(() => expect(follower.output.stdout).toContain('epoch 2/100000'));
  expect(await project.json('cancel', project.runId)).toEqual({ cancelled: [project.runId] });
  expect((await follower.done).stdout.match(/epoch 2\//g)).toHaveLength(1);
  expect((await worker.done).status).toBe(0);
  expect(await project.json('runs')).toMatchObject([{ status: 'cancelled' }]);
  expect(project.starts(project.runId)).toBe(1);
  await eventually(() => expect([...childrenOf(project.home), ...redisOf(project.home)]).toEqual([]));
});
