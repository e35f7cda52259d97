import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { evaluate } from '@birte/metrics';
import { packageRoot } from '@birte/platform';
import type { RunResult } from '@birte/results';
import { runtime } from '@birte/tensor';
import { modelFolderOf, readFinished } from './checkpoints.ts';
import { checkDevice, explained, prepareDevice } from './device.ts';
import { openModel } from './extractor.ts';
import { fit, type RunSetup } from './fit.ts';

/** Null in an installed package, which may lie inside somebody else's repository. */
function currentCommit(): string | null {
  if (!existsSync(join(packageRoot, '.git'))) return null;
  const { status, stdout } = spawnSync(
    'git',
    ['describe', '--always', '--dirty', '--abbrev=12', '--exclude=*'],
    { cwd: packageRoot, encoding: 'utf8' },
  );
  return status === 0 ? stdout.trim() : null;
}

/** Trains one run, or resumes it, and scores on test the very model folder that it leaves. */
export async function trainRun(setup: RunSetup): Promise<RunResult> {
  const { plan, dataset, runDir, onEvent } = setup;
  const commit = currentCommit();
  const precision = await prepareDevice(plan.spec);
  checkDevice(plan.spec, setup.device);
  const heartbeat = (): void => onEvent({ type: 'heartbeat' });
  heartbeat();
  try {
    const { epochs, bestEpoch, seconds } = readFinished(runDir) ?? (await fit(setup, precision));
    const scoringStarted = performance.now();
    const modelDir = modelFolderOf(runDir);
    const { predictor, close } = await openModel(modelDir);
    const predictions = await predictor
      .predictSplit(dataset.splits.test, { onBatch: heartbeat })
      .finally(close);
    return {
      epochs,
      bestEpoch,
      test: evaluate(predictions, dataset.match, dataset.splits.train),
      predictions,
      seconds: seconds + (performance.now() - scoringStarted) / 1000,
      modelDir,
      environment: {
        commit,
        host: hostname(),
        device: runtime.deviceName,
        precision,
        libraries: runtime.versions,
      },
    };
  } catch (error) {
    throw explained(error, plan.spec);
  }
}
