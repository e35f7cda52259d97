// Training without the queue: the command itself supervises the children and records their outcomes.
import { setMaxListeners } from 'node:events';
import { availableParallelism, freemem } from 'node:os';
import type { RunPlan } from '@birte/config';
import type { ResultStore } from '@birte/results';
import { describeRun } from './describe.ts';
import { ProgressDisplay } from './progress-display.ts';
import type { ChildOptions } from './run-child.ts';
import { type Gpu, makeSlots, type Slot } from './slots.ts';
import { type Supervised, superviseRun } from './supervise.ts';
import { withoutWeights } from './weights.ts';

const SMALL_RUN_BYTES = 1.5e9;

export interface LocalOptions extends Omit<ChildOptions, 'slot'> {
  gpus: Gpu[];
  /** On each device. By default, as many as pays. */
  slots?: number;
  again?: boolean;
  keepWeights: boolean;
}

/** Small models gain little from more threads, so a CPU does most with one of them on each core. */
function slotsThatPay(plans: RunPlan[], gpus: Gpu[]): number {
  if (gpus.length > 0 || plans.some(({ spec }) => spec.encoder.name !== null)) return 1;
  return Math.max(1, Math.min(availableParallelism(), Math.floor(freemem() / SMALL_RUN_BYTES)));
}

/** Trains the runs in order, until all have ended or the signal comes. Gives how each ended. */
export async function trainHere(
  store: ResultStore,
  plans: RunPlan[],
  options: LocalOptions,
): Promise<Supervised['ending'][]> {
  const { gpus, signal, again, keepWeights } = options;
  setMaxListeners(0, signal);
  const slots = makeSlots(gpus, Math.min(options.slots ?? slotsThatPay(plans, gpus), plans.length));
  const display = new ProgressDisplay();
  const waiting = [...plans];
  const endings: Supervised['ending'][] = [];

  async function train(plan: RunPlan, slot: Slot): Promise<void> {
    const label = describeRun(plan);
    const onStart = (): void => {
      store.startRun(plan);
      if (again) store.forgetWeights([plan.runId]);
    };
    const listener = { ...display.listenerFor(label, { everyEpoch: false }), onStart };
    const { outcome, ending } = await superviseRun(
      { plan, home: store.home, again },
      { ...options, slot },
      listener,
    );
    display.remove(label);
    if (!outcome) return;
    endings.push(ending);
    store.record(keepWeights ? outcome : withoutWeights(store.home, outcome), { replace: again });
  }

  const places = slots.slice(0, plans.length).map(({ device }) => device);
  const runs = plans.length === 1 ? 'one run' : `${plans.length} runs, ${places.length} at a time,`;
  display.say(`Training ${runs} on ${[...new Set(places)].join(', ')}.`);
  try {
    await Promise.all(
      slots.map(async (slot) => {
        for (let plan; !signal.aborted && (plan = waiting.shift());) await train(plan, slot);
      }),
    );
  } finally {
    waiting.length = 0;
    display.close();
  }
  return endings;
}
