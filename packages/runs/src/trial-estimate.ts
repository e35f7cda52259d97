// How long runs will take, and how much memory, going by a few of their steps.
import { freemem } from 'node:os';
import type { RunPlan } from '@birte/config';
import { describeBytes, messageOf, notice } from '@birte/platform';
import type { StepTimes } from '@birte/training';
import { describeRun } from './describe.ts';
import type { Slot } from './slots.ts';
import { runTrial } from './trial.ts';

const LENGTH = { steps: 5, seconds: 1.5 };
/** Predicting a text takes about this share of training on it. */
const PREDICTING = 0.3;
/** The weights, their gradients and the two moments. */
const COPIES_IN_STEP = 4;
/** Variants whose weights are within this factor of each other's size share a trial. */
const ALIKE = 1.25;

export interface RunCost {
  /** Nothing where the trial could not be run. */
  seconds?: number;
  memoryBytes: number;
  gpuBytes: number;
}

export function secondsOfRun({
  steps,
  firstStepSeconds,
  schedule,
  tokensPerStep,
  heldOut,
}: StepTimes): number {
  // The first steps also set up kernels and memory, and a shape's first is compiled once for a whole sweep.
  const warm = steps.slice(Math.ceil(steps.length / 3)).filter(({ isCompiled }) => !isCompiled);
  const mean = (key: 'seconds' | 'tokens'): number =>
    warm.reduce((sum, step) => sum + step[key], 0) / warm.length;
  // Part of a step's time is the same for any batch, and part grows with its tokens.
  const training = schedule.steps * mean('seconds') * Math.sqrt(tokensPerStep / mean('tokens'));
  return firstStepSeconds + training * (1 + PREDICTING * (heldOut.dev + heldOut.test / schedule.epochs));
}

async function costOf(plan: RunPlan, bytes: number, { gpu, threads }: Slot): Promise<RunCost> {
  const least = COPIES_IN_STEP * bytes;
  try {
    if (!gpu && least > freemem())
      throw new Error(`It needs more than the ${describeBytes(freemem())} of memory that is free.`);
    const settings = {
      BIRTE_THREADS: process.env.BIRTE_THREADS || String(threads),
      ...(gpu && { CUDA_VISIBLE_DEVICES: gpu }),
    };
    const times = await runTrial({ run: plan, device: gpu ? 'gpu' : 'cpu', ...LENGTH }, settings);
    // Scoring dev takes a further copy of the weights.
    return {
      seconds: secondsOfRun(times),
      memoryBytes: times.peakRssBytes + bytes,
      gpuBytes: gpu ? times.gpuBytes + bytes : 0,
    };
  } catch (error) {
    notice(`No trial of ${describeRun(plan)}: ${messageOf(error)}`);
    return { memoryBytes: least, gpuBytes: gpu ? least : 0 };
  }
}

/** A cost for each plan, in that slot. `sizes` are the bytes of their weights. */
export async function tryRuns(plans: RunPlan[], sizes: number[], slot: Slot): Promise<RunCost[]> {
  const keys = plans.map(({ spec: { model, profile, encoder, train }, dataset }, index) => {
    const { share, epochs, minSteps, maxSteps, batchSize, supervision, precision, xla } = train;
    const size = Math.round(Math.log(sizes[index]) / Math.log(ALIKE));
    const work = [share, epochs, minSteps, maxSteps, batchSize, supervision, precision, xla];
    return JSON.stringify([model, profile, encoder.kind, encoder.name, dataset.checksum, size, work]);
  });
  const costs = new Map<string, RunCost>();
  const kinds = [...new Set(keys)];
  if (kinds.length > 0)
    notice(
      `Timing a few steps of ${kinds.length === 1 ? 'one kind' : `${kinds.length} kinds`} of run on ${slot.device}.`,
    );
  for (const key of kinds)
    costs.set(key, await costOf(plans[keys.indexOf(key)], sizes[keys.indexOf(key)], slot));
  return keys.map((key) => costs.get(key)!);
}
