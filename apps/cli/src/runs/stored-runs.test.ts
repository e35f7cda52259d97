import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandPath } from '@birte/platform';
import { formatExport, runFiles, tryLock } from '@birte/results';
import { madeUpPlan, madeUpResult } from '@birte/results/testing/made-up-runs';
import { expect, test } from 'vitest';
import { newProject } from '../testing/project.ts';

/** A project with finished runs, each with a megabyte of weights. */
function projectWithRuns(count) {
  const project = newProject();
  const plans = Array.from({ length: count }, (_, seed) => madeUpPlan({ seed }));
  for (const plan of plans) {
    const { model } = runFiles(project.home, plan.runId);
    mkdirSync(model, { recursive: true });
    writeFileSync(join(model, 'weights'), Buffer.alloc(1e6));
    project.read((store) => store.record({ plan, log: 'the log', status: 'done', result: madeUpResult() }));
  }
  const ids = plans.map(({ runId }) => runId);
  const left = () => ({
    records: project.read((store) => store.summaries().map(({ runId }) => runId)),
    folders: ids.filter((runId) => existsSync(runFiles(project.home, runId).folder)),
  });
  return { ...project, ids, left };
}

test('runs delete removes the record and the folder of each run named, and no other', async () => {
  const { json, ids, left, read, home } = projectWithRuns(4);
  // As on a worker's host, this one has a folder alone.
  read((store) => store.deleteRuns([ids[2]]));
  const named = [ids[0].slice(0, 6), ids[0], ids[1].toUpperCase(), ids[2]];
  const expected = { deleted: ids.slice(0, 3), bytes: 3e6 };
  expect(await json('runs', 'delete', ...named, '--dry-run')).toEqual(expected);
  expect(left().folders).toEqual(ids);
  expect(await json('runs', 'delete', ...named)).toEqual(expected);
  expect(left()).toEqual({ records: [ids[3]], folders: [ids[3]] });
  expect(read((store) => store.logOf(ids[0]))).toBeNull();
  expect(existsSync(join(runFiles(home, ids[3]).model, 'weights'))).toBe(true);
});

test('runs delete deletes nothing if a run is unknown, training or queued', async () => {
  const { run, json, ids, left, read, home } = projectWithRuns(2);
  const queued = madeUpPlan({ seed: 9 });
  const refusal = async (other) => {
    const { status, stderr } = await run('runs', 'delete', ids[0], other);
    expect([status, left().records.slice(0, 2), left().folders]).toEqual([2, ids, ids]);
    return stderr;
  };
  expect(await refusal('nothing')).toContain('There is no run "nothing"');
  using lock = tryLock(runFiles(home, ids[1]).lock);
  expect(lock).not.toBeNull();
  expect(await refusal(ids[1])).toContain('is training');
  read((store) => store.queueRuns([queued]));
  expect(await refusal(queued.runId)).toContain(`birte cancel ${queued.runId}`);
  await json('cancel', queued.runId);
  expect(await json('runs', 'delete', queued.runId)).toEqual({ deleted: [queued.runId], bytes: 0 });
});

test('a run from another branch imports, lists and exports as it was', async () => {
  const { run, json, folder } = newProject();
  const line = JSON.parse(formatExport([{ ...madeUpPlan(), result: madeUpResult() }]));
  const names = { model: 'span-grid', variant: 'NoGate', profile: 'overnight' };
  Object.assign(line.spec, names, {
    network: { losses: 'focal', path: 'short', host: 1, seconds: 0.123456789 },
  });
  line.spec.encoder.kind = 'mamba';
  line.overrides = { 'network.gates': { inner: 2 } };
  line.dataset.match = line.result.test.match = 'fuzzy';
  line.result.test.byMatch.fuzzy = { correct: 1, predicted: 1, gold: 1 };
  const text = `${JSON.stringify(line)}\n`;
  writeFileSync(join(folder, 'theirs.jsonl'), text);

  expect(await json('runs', 'import', 'theirs.jsonl')).toEqual({ imported: 1, known: 0 });
  const { stdout } = await run('runs', '--variant=nogate');
  expect(stdout).toMatch(/span-grid +NoGate +made-up +overnight .* done +66\.7 +100\.0 +network\.gates=/);
  expect(await run('runs', 'export', '--model=span-grid', '--out=/dev/stdout')).toMatchObject({
    status: 0,
    stdout: text,
  });
});

test('a full disk on stdout is an error of one line, even if a part was written', () => {
  const { env, folder } = projectWithRuns(3);
  const exportTo = (file, limit) =>
    spawnSync(
      'sh',
      ['-c', `ulimit -f ${limit}; exec "$@"`, 'sh', process.execPath, commandPath, 'runs', 'export'],
      {
        env: { ...process.env, ...env },
        stdio: ['ignore', openSync(file, 'a'), 'pipe'],
        encoding: 'utf8',
      },
    );
  expect(exportTo('/dev/full', 'unlimited')).toMatchObject({
    status: 1,
    stderr: 'error: The disk is full, so standard output is incomplete.\n',
  });
  const nearlyFull = join(folder, 'out.jsonl');
  writeFileSync(nearlyFull, Buffer.alloc(512 * 1000 - 100));
  expect(exportTo(nearlyFull, 1000)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*incomplete\.\n$/),
  });
  expect(readFileSync(nearlyFull)).toHaveLength(512 * 1000);
});
