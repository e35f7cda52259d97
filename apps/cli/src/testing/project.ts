import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@birte/platform/testing/eventually';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { openResults } from '@birte/results';
import { expect, onTestFinished } from 'vitest';
import { startBirte } from './birte.ts';
import { childrenOf, killNow, redisOf, tinyRunFlags } from './tiny-runs.ts';

/** A home of its own with a tiny dataset beside it. Whatever is started for it ends with the test. */
export function newProject({ env: extra = {}, name = 'home' } = {}) {
  const folder = realpathSync(scratchFolder());
  const home = join(folder, name);
  const env = {
    BIRTE_HOME: home,
    BIRTE_THREADS: '1',
    CUDA_VISIBLE_DEVICES: '-1',
    REDIS_URL: '',
    BIRTE_PROJECT: '',
    ...extra,
  };
  const started = [];
  onTestFinished(async () => {
    for (const { child } of started) child.kill('SIGKILL');
    await Promise.all(started.map(({ done }) => done));
    killNow([...childrenOf(home), ...redisOf(home)]);
  });

  const start = (...args) => {
    const command = startBirte(args, { env, cwd: folder });
    started.push(command);
    const says = (pattern) => eventually(() => expect(command.output.stderr).toMatch(pattern));
    return { ...command, says };
  };
  const run = (...args) => start(...args).done;
  const json = async (...args) => {
    const { status, stdout, stderr } = await run(...args, '--json');
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const read = (query) => {
    const store = openResults(home);
    try {
      return query(store);
    } finally {
      store.close();
    }
  };

  return {
    folder,
    home,
    env,
    tiny: tinyRunFlags(join(folder, 'tiny')),
    start,
    run,
    json,
    read,
    worker: (...args) => start('worker', '--gpus=cpu', '--lost-after=3', ...args),
    /** How many children have begun on the run, going by its log. */
    starts: (runId) => read((store) => store.logOf(runId)).match(/ Started on /g).length,

    /** Each run is recorded once with each of its epochs once, and no process is left. */
    async expectFinished(count, epochs) {
      const runs = await json('runs');
      expect(runs.map(({ status }) => status)).toEqual(Array(count).fill('done'));
      for (const { result } of read((store) => store.finishedRuns()))
        expect(result.epochs.map(({ epoch }) => epoch)).toEqual(
          Array.from({ length: epochs }, (_, index) => index + 1),
        );
      await eventually(() => expect([...childrenOf(home), ...redisOf(home)]).toEqual([]));
      return runs;
    },
  };
}
