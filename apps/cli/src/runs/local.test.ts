import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listGpus } from '@birte/tensorflow/setup';
import { eventually } from '@birte/platform/testing/eventually';
import { pathWithFourGpus } from '@birte/runs/testing/stand-in-gpus';
import { expect, test } from 'vitest';
import { newProject } from '../testing/project.ts';
import { childrenOf } from '../testing/tiny-runs.ts';

test('ablation compares over seeds, repeats nothing, and its results outlive their weights and travel', async () => {
  const project = newProject();
  const ablation = ['ablation', '--variant=bio', ...project.tiny, '--seeds=1,2', '--epochs=12'];
  const { rows } = await project.json(...ablation);
  const runs = await project.expectFinished(4, 12);
  const [first, second] = runs.filter(({ variant }) => variant === 'BIO').map(({ test }) => test.f1);
  expect(rows).toMatchObject([
    { variant: 'full', dataset: 'tiny', n: 2 },
    { variant: 'BIO', n: 2 },
  ]);
  expect(rows[0].f1.mean).toBeGreaterThan(0);
  expect(rows[1].f1.mean).toBeCloseTo((first + second) / 2);
  expect(rows[1].f1.sd).toBeCloseTo(Math.abs(first - second) / Math.SQRT2);
  expect(rows[1].difference).toBeCloseTo(rows[1].f1.mean - rows[0].f1.mean);

  const kept = () =>
    runs
      .filter(({ modelDir }) => existsSync(modelDir))
      .map(({ variant }) => variant)
      .sort();
  expect((await project.run('prune')).status).toBe(2);
  await project.json('prune', '--all', '--dry-run');
  expect(kept()).toHaveLength(4);
  await project.json('prune', '--keep-best');
  expect(kept()).toEqual(['BIO', 'full']);
  expect((await project.json('runs')).filter(({ modelDir }) => modelDir)).toHaveLength(2);

  const again = await project.run(...ablation);
  expect(again.stderr).toBe('');
  expect(again.stdout).toMatch(/profile quick.*train.epochs=12[^]*BIO +2 .* ± [^]*--profile=paper/);

  const file = join(project.folder, 'runs.jsonl');
  await project.run('runs', 'export', '--variant=full', '--out', file);
  await project.run('runs', 'export', '--variant=bio', '--out', file);
  expect(readFileSync(file, 'utf8')).not.toMatch(new RegExp(`Mira|${project.folder}`));
  const other = newProject();
  expect(await other.json('runs', 'import', file)).toEqual({ imported: 4, known: 0 });
  // An export has no predictions, so its interval is over the seeds alone.
  const scoresOf = (all) => all.map((row) => ({ ...row, interval: row.interval?.length, p: typeof row.p }));
  expect(scoresOf((await other.json(...ablation)).rows)).toEqual(scoresOf(rows));
  expect(existsSync(join(other.home, 'runs'))).toBe(false);
});

test('an interrupted run resumes, two commands share one training, and --again trains anew', async () => {
  const project = newProject();
  const train = ['train', ...project.tiny, '--epochs=40'];
  const killed = project.start(...train);
  const log = () => readFileSync(globSync(join(project.home, 'runs/*/log.txt'))[0], 'utf8');
  const firstEpochs = () => log().match(/epoch 1\//g).length;
  await eventually(() => expect(log()).toContain('epoch 3/'));
  killed.child.kill('SIGKILL');
  await eventually(() => expect(childrenOf(project.home)).toEqual([]));
  await eventually(async () =>
    expect(await project.json('runs')).toMatchObject([
      { status: 'cancelled', error: expect.stringContaining('interrupted') },
    ]),
  );

  const both = await Promise.all([project.run(...train, '--json'), project.run(...train, '--json')]);
  expect(both.filter(({ stderr }) => stderr.includes('Resuming after'))).toHaveLength(1);
  expect(both[0].stderr + both[1].stderr, 'epochs are for the log').not.toContain('epoch 39/');
  expect(firstEpochs()).toBe(1);
  expect(both[0].stdout).toBe(both[1].stdout);
  const [{ test: scores, runId }] = await project.expectFinished(1, 40);

  await project.json('prune', runId);
  const anew = await project.run(...train, '--again', '--json');
  expect(firstEpochs()).toBe(2);
  expect(JSON.parse(anew.stdout).test).toEqual(scores);
  expect(existsSync(JSON.parse(anew.stdout).modelDir)).toBe(true);
});

test('a diverged run says so, and is not trained again', async () => {
  const project = newProject();
  const train = ['train', ...project.tiny, '--epochs=3', '--set=train.learningRate=1e38'];
  expect(await project.run(...train)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('diverged'),
  });
  expect(await project.run(...train)).toMatchObject({
    status: 1,
    stderr: expect.not.stringContaining('Training one run'),
  });
});

test('a run that was given a GPU which TensorFlow cannot use fails, and does not take the CPU', async () => {
  const project = newProject();
  const BIRTE_TENSORFLOW = process.env.BIRTE_TENSORFLOW || (listGpus().length > 0 ? 'cuda' : 'cpu');
  Object.assign(project.env, {
    PATH: pathWithFourGpus(project.folder),
    CUDA_VISIBLE_DEVICES: '2',
    BIRTE_TENSORFLOW,
  });
  const { status, stderr } = await project.run('train', ...project.tiny, '--epochs=1');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/on gpu 2[^]*failed.*GPU/)]);
  expect(await project.json('runs')).toMatchObject([{ status: 'failed', test: null }]);
});

test('only the default dataset gives way to the sample', async () => {
  const project = newProject();
  // No data at hand, and nowhere to download it from.
  Object.assign(project.env, {
    BIRTE_DATA: join(project.folder, 'none'),
    BIRTE_DATA_MIRROR: 'nowhere:',
    BIRTE_CACHE: join(project.folder, 'cache'),
  });
  const fallen = await project.run('sweep', '--seed=1', '--dry-run', '--no-trial', '--json');
  expect(fallen.stderr).toContain('WebNLG* cannot be had');
  expect(JSON.parse(fallen.stdout).runs).toMatchObject([{ dataset: 'sample' }]);
  expect((await project.run('ablation', '--variant=BIO', '--dataset=WebNLG*')).status).toBe(2);

  const tables = ['sweep', '--tables=4', '--profile=quick'];
  const { runs, lacking } = await project.json(...tables, '--dry-run', '--no-trial');
  expect(runs).toHaveLength(11 * 4 * 5);
  expect(lacking.map(({ dataset }) => dataset).sort()).toEqual(['nyt', 'nyt-star', 'webnlg', 'webnlg-star']);
  expect(await project.run(...tables)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Nothing was queued'),
  });
});
