import { spawnSync } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@birte/platform';
import { expect, test } from 'vitest';
import { newProject } from '../testing/project.ts';
import { redisOf } from '../testing/tiny-runs.ts';

test('a grid from flags equals one from a file, has no run twice, and goes seed by seed', async () => {
  const project = newProject();
  const grid = ['--variant=full,bio,BIO', '--grid=train.batchSize=4,8', '--grid', 'seeds=7,3'];
  const { runs } = await project.json('sweep', '--dataset=sample', ...grid, '--dry-run', '--no-trial');
  expect(runs.map(({ seed }) => seed)).toEqual([7, 7, 7, 7, 3, 3, 3, 3]);
  expect(new Set(runs.map(({ runId }) => runId)).size).toBe(8);

  const yaml =
    '\uFEFFdataset: sample\r\nvariants: [full, BIO]\r\nseeds: [7, 3]\r\ntrain:\r\n  batchsize: [4, 8]\r\n';
  writeFileSync(join(project.folder, 'grid.yaml'), yaml);
  expect((await project.json('sweep', '--grid=grid.yaml', '--dry-run', '--no-trial')).runs).toEqual(runs);
  expect(await project.json('runs')).toEqual([]);
});

test('a dry run tries each kind of run once, and shares the time among the devices', async () => {
  const grid = ['--dataset=sample', '--variant=full,BIO', '--seeds=1-3', '--set=encoder.width=32'];
  const { stdout, stderr } = await newProject().run('sweep', ...grid, '--dry-run', '--gpu-count=4', '--json');
  const { time, memory } = JSON.parse(stdout);
  expect(stderr).toContain('one kind of run');
  expect(time).toMatchObject({ timedRuns: 6, triedRuns: 6, devices: 4 });
  expect(time.secondsOnDevices / time.seconds).toBeCloseTo(2 / 6);
  expect(memory.hostBytes).toBeGreaterThan(0);
});

test.for([
  [['--grid=train.batchSiz=4'], /Unknown setting "train.batchSiz".*train.batchSize/],
  [['--grid=train.batchSize=4,many'], /train.batchSize cannot be "many"/],
  [['--seeds=one'], /"one" is not a seed/],
  [['--seeds=1-999999999'], /takes up to 100000/],
  [['--dataset=no-such-data'], /no-such-data/],
  [['--grid=no-such.yaml'], /Cannot read the grid no-such.yaml/],
  [['--tables=4', '--variant=BIO'], /--tables chooses/],
  [['--batch-size=4'], /--set train.batchSize/],
  [
    ['--seeds=1-5000', '--set=encoder.width=8192', '--set=encoder.layers=48'],
    /needs about .* of disk.*--discard-weights/,
  ],
])('sweep %j is refused before anything is queued', async ([flags, message]) => {
  const project = newProject();
  expect(await project.run('sweep', '--dataset=sample', ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(project.read((store) => store.summaries())).toEqual([]);
});

test('the private Redis is the owner’s alone, keeps its jobs while stopped, and works in a deep folder', async () => {
  const project = newProject({ name: `a home ${'far down '.repeat(12)}here` });
  await project.json('sweep', '--dataset=sample', '--seeds=1,2');
  expect(redisOf(project.home)).toEqual([]);
  expect(statSync(join(project.home, 'redis')).mode & 0o777).toBe(0o700);
  expect(await project.json('status')).toMatchObject({ counts: { queued: 2 }, lost: [], workers: [] });
  expect((await project.json('sweep', '--dataset=sample', '--seeds=1-3')).added).toBe(1);
  expect((await project.json('cancel', '--all')).cancelled).toHaveLength(3);
  expect((await project.json('retry')).queued).toEqual([]);
  expect((await project.json('retry', '--all')).queued).toHaveLength(3);
});

test('through Nx, paths are read from where the user is, and --batch-size is not swallowed', () => {
  const project = newProject();
  const nx = (...flags) =>
    spawnSync(
      join(packageRoot, 'node_modules/.bin/nx'),
      ['run', 'experiments:sweep', '--dry-run', '--no-trial', '--seed=1', ...flags],
      {
        cwd: join(packageRoot, 'data', 'sample'),
        env: { ...process.env, ...project.env },
        encoding: 'utf8',
      },
    );
  expect(nx('--dataset=../sample').stdout).toContain('1 run, with 1 to train');
  const { status, stdout, stderr } = nx('--dataset=sample', '--batch-size=6');
  expect(status).not.toBe(0);
  expect(stdout + stderr).toContain('--set train.batchSize');
});

test('several commands can open a new database at once', async () => {
  const project = newProject();
  expect(await Promise.all([1, 2, 3, 4].map(() => project.json('runs')))).toEqual([[], [], [], []]);
});
