// One job from the queue, from its claim to its end.
import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { messageOf, writeOutput } from '@birte/platform';
import { type Claim, shippedDataset } from '@birte/queue';
import type { RunStatus } from '@birte/results';
import {
  type ChildOptions,
  claimSpace,
  type RunListener,
  type Supervised,
  superviseRun,
  withoutWeights,
} from '@birte/runs';

export interface JobOptions extends ChildOptions {
  home: string;
  workerId: string;
}

function refusal(claim: Claim, reason: string): Supervised {
  const error = `${hostname()} refused the run: ${reason}`;
  return {
    outcome: { plan: claim.job.data.plan, log: `${error}\n`, status: 'failed', error },
    ending: 'refused',
  };
}

async function train(claim: Claim, options: JobOptions, listener: RunListener): Promise<Supervised> {
  const { plan } = claim.job.data;
  const { home } = options;
  const datasetFile =
    plan.dataset.origin === 'user' ? join(home, 'datasets', `${plan.dataset.checksum}.json.gz`) : undefined;
  try {
    // The id and the checksum become the names of files.
    if (!/^\w+$/.test(plan.runId + plan.dataset.checksum)) throw new Error('it is not a job from birte.');
    // The child checks for the run's own size, once it has the data.
    await claimSpace(home, [], { keepWeights: false });
    if (datasetFile && !existsSync(datasetFile)) {
      const packed = await shippedDataset(claim.queue, plan.dataset);
      if (!packed) throw new Error(`Redis no longer has the dataset ${plan.dataset.label}.`);
      await writeOutput(datasetFile, packed);
    }
    return await superviseRun({ plan, home, datasetFile, isQueued: true }, options, listener);
  } catch (error) {
    return refusal(claim, messageOf(error));
  }
}

/** Renews the lock until `ended`, and stops the run if it is cancelled or is no longer ours. */
async function keepClaim(claim: Claim, stop: AbortController, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) {
    await setTimeout(Math.min(1000, claim.lockMs / 4));
    const state = ended.aborted ? 'held' : await claim.renew().catch(() => 'held');
    if (state !== 'held') return stop.abort(state);
  }
}

/** Gives the status that the run ended with, or nothing if it did not end here. */
export async function workJob(
  claim: Claim,
  options: JobOptions,
  listener: RunListener,
): Promise<RunStatus | void> {
  const { plan, keepWeights } = claim.job.data;
  if (await claim.isDone()) return claim.finish(null);
  // Only a command cancels, and it has told the database already.
  if ((await claim.renew()) === 'cancelled') return claim.finish(null);

  const stop = new AbortController();
  const ended = new AbortController();
  const shutDown = (): void => stop.abort('shutdown');
  if (options.signal.aborted) shutDown();
  options.signal.addEventListener('abort', shutDown, { signal: ended.signal });
  void keepClaim(claim, stop, ended.signal);
  try {
    const onLine: RunListener['onLine'] = (line, kind) => {
      listener.onLine(line, kind);
      claim.log(line).catch(() => undefined);
    };
    const { outcome, ending } = await train(
      claim,
      { ...options, signal: stop.signal },
      { ...listener, onLine },
    );
    if (outcome) {
      if (ending === 'refused' && (await claim.passOn(options.workerId))) return;
      await claim.finish(keepWeights ? outcome : withoutWeights(options.home, outcome));
      return outcome.status;
    }
    if (stop.signal.reason === 'lost')
      return listener.onLine('Stopped: the queue no longer has it down for this worker.', 'notice');
    if (stop.signal.reason === 'shutdown') {
      await claim.putBack();
      return listener.onLine('Put back in the queue, to resume from its checkpoint.', 'notice');
    }
    onLine('Cancelled.', 'notice');
    const log = await claim.queue.liveLog(plan.runId);
    await claim.finish({ plan, log, status: 'cancelled', error: 'It was cancelled while it trained.' });
  } finally {
    ended.abort();
  }
}
