import { readdirSync } from 'node:fs';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkpointWriter, readCheckpoint, writeBest } from './checkpoints.ts';

test('a slow checkpoint is passed over for a while, and the one on disk stays whole', () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const runDir = scratchFolder();
  const history = { runId: 'run', epochs: [], bestEpoch: 0, seconds: 0 };
  const weights = new Map([['w', { shape: [1], values: () => [Float32Array.of(1)] }]]);
  // Fetching the optimiser's state takes two seconds.
  const trainer = { state: () => ((now += 2000), Object.assign(new Map(), { [Symbol.dispose]() {} })) };
  const checkpoint = checkpointWriter(runDir, trainer, history);
  function afterEpoch(seconds) {
    now += 1000 * seconds;
    writeBest(runDir, ++history.bestEpoch, weights);
    checkpoint(weights);
    const resumed = readCheckpoint(runDir, 'run', expect.unreachable);
    resumed.state[Symbol.dispose]();
    return [
      resumed.history.bestEpoch,
      readdirSync(runDir)
        .flatMap((file) => file.match(/\d+/) ?? [])
        .join(),
    ];
  }
  expect([5, 5, 5, 30].map(afterEpoch)).toEqual([
    [1, '1'],
    [1, '1,2'],
    [1, '1,3'],
    [4, '4'],
  ]);
});
