import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { buildModel } from '@birte/core';
import { checkWeights, Predictor, predictSplit, readModelConfig, WEIGHTS_FILE } from '@birte/extraction';
import { evaluate } from '@birte/metrics';
import { packageRoot } from '@birte/platform';
import type { RunResult } from '@birte/results';
import { openOnTensorFlow, prepareDevice, runtime } from '@birte/tensorflow';
import { modelFolderOf, readFinished } from './checkpoints.ts';
import { checkDevice, explained } from './device.ts';
import { withShare } from './share.ts';
import { fit } from './fit.ts';
import { withHeartbeat, type RunSetup } from './run-setup.ts';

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
export async function trainRun(given: RunSetup): Promise<RunResult> {
  const setup = { ...given, dataset: withShare(given.dataset, given.plan.spec) };
  const { plan, dataset, runDir } = setup;
  const commit = currentCommit();
  const precision = await prepareDevice(plan.spec);
  checkDevice(plan.spec, setup.device);
  setup.onEvent({ type: 'heartbeat' });
  try {
    const { epochs, bestEpoch, seconds } = readFinished(runDir) ?? (await fit(setup, precision));
    const scoringStarted = performance.now();
    const modelDir = modelFolderOf(runDir);
    await checkWeights(modelDir);
    await using saved = await openOnTensorFlow(plan.spec, join(modelDir, WEIGHTS_FILE));
    const predictor = new Predictor(
      buildModel(readModelConfig(modelDir)),
      withHeartbeat(saved.compile, setup),
    );
    const predictions = await predictSplit(dataset.splits.test, predictor);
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
