import type { RunPlan } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import { type Precision, prepareDevice, runtime } from '@birte/tensorflow';
import { batchesOf } from './batches.ts';
import { checkDevice, explained } from './device.ts';
import { totalLoss } from './epoch.ts';
import { labelWindows } from './labels.ts';
import { newModel } from './new-model.ts';
import { ratesAt } from './rates.ts';
import { sampler } from './sampler.ts';
import { Trainer } from './trainer.ts';

export interface StepTimes {
  device: string;
  precision: Precision;
  /** From the start of the process to the end of the first step. */
  firstStepSeconds: number;
  /** For each step, the making of its batch included. */
  steps: { loss: number; seconds: number; sentences: number; tokens: number }[];
  peakRssBytes: number;
}

/** Takes a run's first steps, as training would, and saves nothing. For `doctor --gpu` and the benchmarks. */
export async function timeSteps(
  { spec, encoderRevision }: RunPlan,
  dataset: Dataset,
  device: 'cpu' | 'gpu',
  count: number,
): Promise<StepTimes> {
  const precision = await prepareDevice(spec);
  checkDevice(spec, device);
  try {
    const { model, weights } = await newModel(spec, dataset, encoderRevision);
    const { windows } = await labelWindows(model, dataset.splits.train);
    const sample = await sampler(windows, model);
    using trainer = new Trainer(model, sample(windows.slice(0, 1), 0), weights, precision);
    const steps: StepTimes['steps'] = [];
    let firstStepSeconds = 0;
    for (let epoch = 1; steps.length < count; epoch++) {
      for (const batch of batchesOf(windows, spec, epoch).slice(0, count - steps.length)) {
        const [step, started] = [steps.length + 1, performance.now()];
        const losses = trainer.step(sample(batch, step), step, ratesAt(spec.train, 1, step, count));
        firstStepSeconds ||= process.uptime();
        steps.push({
          loss: totalLoss(losses),
          seconds: (performance.now() - started) / 1000,
          sentences: batch.length,
          tokens: batch.reduce((sum, { window }) => sum + window.ids.length, 0),
        });
      }
    }
    return {
      device: runtime.deviceName,
      precision,
      firstStepSeconds,
      steps,
      peakRssBytes: process.resourceUsage().maxRSS * 1024,
    };
  } catch (error) {
    throw explained(error, spec);
  }
}
