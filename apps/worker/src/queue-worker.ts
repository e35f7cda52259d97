// Keeps every slot busy with jobs from the queue. This process never loads TensorFlow or opens the
// database, so nothing holds up its event loop and it can renew its locks on time.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '@birte/platform';
import { announce, attachToQueue, type Claim, openClaims, type RunQueue, withdraw } from '@birte/queue';
import { requireWritable, type RunProgress } from '@birte/results';
import { type ChildOptions, describeRun, freeSlot, ProgressDisplay, type Slot } from '@birte/runs';
import { GpuBackoff } from './gpu-backoff.ts';
import { workJob } from './work-job.ts';

const POLL_MS = 250;
const ANNOUNCE_MS = 1000;
/** A worker that has been silent for this long is no longer shown as attached. */
const PRESENCE_MS = 10_000;

export interface WorkerOptions extends Omit<ChildOptions, 'slot'> {
  home: string;
  slots: Slot[];
  /** The runs of a worker that has not been heard from for this long go back to the queue. */
  lostAfterMs: number;
  untilEmpty?: boolean;
}

interface ActiveRun {
  runId: string;
  progress: RunProgress | null;
  ended: Promise<unknown>;
}

async function serve(queue: RunQueue, options: WorkerOptions, display: ProgressDisplay): Promise<void> {
  const { slots, signal } = options;
  const workerId = randomUUID();
  const claims = await openClaims(queue, options.lostAfterMs);
  const active = new Map<Slot, ActiveRun>();
  const backoff = new GpuBackoff();

  function start(claim: Claim, slot: Slot): void {
    const label = `${slot.device}: ${describeRun(claim.job.data.plan)}`;
    const shown = display.listenerFor(label);
    const onProgress = (progress: RunProgress): void => shown.onProgress((run.progress = progress));
    const ended = workJob(claim, { ...options, slot, workerId }, { ...shown, onProgress })
      .then((status) => {
        const seconds = status && backoff.after(slot, status);
        if (seconds) display.say(`Run after run has failed on ${slot.device}. Backing off for ${seconds} s.`);
      })
      // The job is either gone or still in the queue, and its result is on this disk.
      .catch((error: unknown) => display.say(`${label}  ${messageOf(error)}`))
      .finally(() => {
        active.delete(slot);
        display.remove(label);
      });
    const run: ActiveRun = { runId: claim.runId, progress: null, ended };
    active.set(slot, run);
  }

  let announcedAt = 0;
  /** Gives whether there is more to do. */
  async function step(): Promise<boolean> {
    if (Date.now() - announcedAt >= ANNOUNCE_MS) {
      announcedAt = Date.now();
      const states = slots.map((slot) => {
        const { runId = null, progress = null } = active.get(slot) ?? {};
        return { device: slot.device, runId, progress };
      });
      await announce(queue, { id: workerId, host: hostname(), pid: process.pid, slots: states }, PRESENCE_MS);
    }
    const slot = freeSlot(
      slots.filter((slot) => !backoff.isBackingOff(slot)),
      [...active.keys()],
    );
    const claim = slot && (await claims.next());
    if (slot && claim) start(claim, slot);
    else if (options.untilEmpty && active.size === 0 && (await queue.liveRuns()).size === 0) return false;
    else await setTimeout(POLL_MS);
    return true;
  }

  // Redis may answer with errors for a while: when it is full, or is loading its data.
  const waitOut = (error: unknown): Promise<boolean> => {
    display.say(`Redis: ${messageOf(error)}`);
    return setTimeout(2 * ANNOUNCE_MS, true);
  };
  while (!signal.aborted && (await step().catch(waitOut)));
  await Promise.all([...active.values()].map(({ ended }) => ended));
  await withdraw(queue, workerId);
  await claims.close();
}

/** Works until the signal comes, and then puts its runs back. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { home, slots, signal, untilEmpty = false } = options;
  requireWritable(home);
  setMaxListeners(0, signal);
  const queue = await attachToQueue(home, () => signal.aborted || untilEmpty);
  if (!queue) return;
  const display = new ProgressDisplay();
  try {
    display.say(`Working for ${queue.project} on ${slots.map(({ device }) => device).join(', ')}.`);
    await serve(queue, options, display);
  } finally {
    display.close();
    await queue.close();
  }
}
