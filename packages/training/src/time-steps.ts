import type { RunPlan } from '@birte/config';
import { newModel } from '@birte/core';
import type { Dataset } from '@birte/datasets';
import { type Precision, runtime } from '@birte/tensor';
import { checkDevice, explained, prepareDevice } from './device.ts';
import { Learner } from './learner.ts';
import { batchesOf, lessonsOf, teacher } from './lessons.ts';
import { ratesAt } from './rates.ts';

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
    const { lessons } = lessonsOf(model, dataset.splits.train);
    const teach = teacher(lessons, spec);
    const learner = new Learner(model, teach(lessons.slice(0, 1), 0), weights, precision);
    const steps: StepTimes['steps'] = [];
    let firstStepSeconds = 0;
    for (let epoch = 1; steps.length < count; epoch++) {
      for (const batch of batchesOf(lessons, spec, epoch).slice(0, count - steps.length)) {
        const [step, started] = [steps.length + 1, performance.now()];
        const losses = learner.step(teach(batch, step), step, ratesAt(spec.train, 1, step, count));
        firstStepSeconds ||= process.uptime();
        steps.push({
          loss: Object.values(losses).reduce((sum, loss) => sum + loss),
          seconds: (performance.now() - started) / 1000,
          sentences: batch.length,
          tokens: batch.reduce((sum, { window }) => sum + window.ids.length, 0),
        });
      }
    }
    learner.dispose();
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
