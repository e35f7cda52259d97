import type { RunPlan } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import { freshWeights, gpuBytesInUse, type Precision, prepareDevice, runtime } from '@birte/tensorflow';
import { checkDevice, explained } from './device.ts';
import { totalLoss } from './epoch.ts';
import { labelWindows } from './labels.ts';
import { weightlessModel } from './new-model.ts';
import { ratesAt } from './rates.ts';
import { type Schedule, scheduleOf } from './schedule.ts';
import { withShare } from './share.ts';
import { startStepper } from './stepper.ts';

export interface StepTimes {
  device: string;
  precision: Precision;
  /** From the start of the process to the end of the first step. */
  firstStepSeconds: number;
  /** For each step, the making of its batch included. */
  steps: { loss: number; seconds: number; sentences: number; tokens: number; isCompiled: boolean }[];
  peakRssBytes: number;
  gpuBytes: number;
  /** Of the whole run. */
  schedule: Pick<Schedule, 'steps' | 'epochs'>;
  tokensPerStep: number;
  /** Each as a multiple of the training split, by characters. */
  heldOut: { dev: number; test: number };
}

/** At least `steps`, and then more until `seconds` have gone by on them. */
export interface TrialLength {
  steps: number;
  seconds?: number;
}

/** Takes a run's first steps as training would, but from random weights, and saves nothing. */
export async function timeSteps(
  { spec, encoderRevision }: RunPlan,
  whole: Dataset,
  device: 'cpu' | 'gpu',
  length: TrialLength,
): Promise<StepTimes> {
  const usedBefore = device === 'gpu' ? gpuBytesInUse() : 0;
  const precision = await prepareDevice(spec);
  checkDevice(spec, device);
  try {
    const dataset = withShare(whole, spec);
    const model = await weightlessModel(spec, dataset, encoderRevision);
    const { windows } = await labelWindows(model, dataset.splits.train);
    const weights = freshWeights(spec.seed);
    await using stepper = await startStepper({
      model,
      windows,
      weights,
      precision,
      firstEpoch: 1,
      onEvent: () => undefined,
    });
    const schedule = scheduleOf(spec.train, windows.length);
    const steps: StepTimes['steps'] = [];
    let [firstStepSeconds, spent] = [0, 0];
    for (let step = 1; step <= length.steps || spent < (length.seconds ?? 0); step++) {
      const started = performance.now();
      const { sentences, tokens, isCompiled } = await stepper.next(
        step,
        ratesAt(spec.train, 1, Math.min(step, length.steps), length.steps),
      );
      const loss = totalLoss(stepper.trainer.losses()[0]);
      const seconds = (performance.now() - started) / 1000;
      firstStepSeconds ||= process.uptime();
      if (step > 1 && !isCompiled) spent += seconds;
      steps.push({ loss, seconds, sentences, tokens, isCompiled });
    }
    const [train, dev, test] = (['train', 'dev', 'test'] as const).map((split) =>
      dataset.splits[split].reduce((sum, { text }) => sum + text.length, 0),
    );
    return {
      device: runtime.deviceName,
      precision,
      firstStepSeconds,
      steps,
      peakRssBytes: process.resourceUsage().maxRSS * 1024,
      gpuBytes: device === 'gpu' ? gpuBytesInUse() - usedBefore : 0,
      schedule: { steps: schedule.steps, epochs: schedule.epochs },
      tokensPerStep: windows.reduce((sum, { window }) => sum + window.ids.length, 0) / schedule.stepsPerEpoch,
      heldOut: { dev: dev / train, test: test / train },
    };
  } catch (error) {
    throw explained(error, spec);
  }
}
