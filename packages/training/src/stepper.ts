// Takes a run's steps on its device: plain or compiled by XLA, and with its batches built in turn or ahead.
import type { LabelledWindow, Model } from '@birte/core';
import type { RunEvent } from '@birte/results';
import { LOGGED_STEPS, type Precision, runtime, type WeightSource } from '@birte/tensorflow';
import { feedsAhead } from './feeds-ahead.ts';
import { feedsFrom, planFeeds, type StepFeeds } from './feeds.ts';
import { sampler } from './sampler.ts';
import { Trainer } from './trainer.ts';

/** Starting a thread takes as long as making the feeds of a few thousand windows. */
const WORTH_A_THREAD = 10_000;

export interface StepperSetup {
  model: Model;
  windows: LabelledWindow[];
  weights: WeightSource;
  precision: Precision;
  firstEpoch: number;
  onEvent(event: RunEvent): void;
}

export interface Stepper extends AsyncDisposable {
  trainer: Trainer;
  /** Reading the losses waits for the device, so it is done once in this many steps. */
  stepsPerRead: number;
  /** Takes the run's next step, whose number this must be. `isCompiled` says that it was the first of its sizes. */
  next(step: number, rates: number[]): Promise<StepFeeds & { isCompiled: boolean }>;
}

export async function startStepper({
  model,
  windows,
  weights,
  precision,
  firstEpoch,
  onEvent,
}: StepperSetup): Promise<Stepper> {
  const { encoder, train } = model.spec;
  const onGpu = runtime.device === 'gpu';
  const xla = train.xla === 'auto' ? onGpu && encoder.kind !== 'bilstm' : train.xla;
  const plan = await planFeeds(model, windows, xla);
  const example = (await sampler(windows, model))(windows.slice(0, 1), 0);
  const trainer = new Trainer(model, example, weights, precision, plan);
  const isQueued = onGpu || xla;
  // On a processor a checkpoint's step keeps every core busy, and dwarfs the making of its batch.
  const hasIdleCore =
    encoder.name === null && runtime.threads > 1 && windows.length * train.epochs > WORTH_A_THREAD;
  const stream = (isQueued || hasIdleCore ? feedsAhead : feedsFrom)(model, windows, plan, firstEpoch);
  const compiled = new Set<string>();
  return {
    trainer,
    stepsPerRead: isQueued ? LOGGED_STEPS : 1,
    async next(step, rates) {
      const { value } = await stream.next();
      const before = compiled.size;
      if (xla) value.feeds.forEach(({ sizes }, part) => compiled.add(`${part} ${sizes}`));
      const isCompiled = compiled.size > before;
      if (isCompiled)
        onEvent({
          type: 'compiling',
          message: `Compiling the step with XLA for batches of up to ${value.feeds[0].sizes[1]} tokens.`,
        });
      trainer.step(value.feeds, step, rates);
      return { ...value, isCompiled };
    },
    async [Symbol.asyncDispose]() {
      await stream[Symbol.asyncDispose]();
      trainer[Symbol.dispose]();
    },
  };
}
