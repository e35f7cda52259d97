// How long runs will take, going by finished ones.
import { meanAndDeviation } from '@birte/metrics';
import type { WorkerState } from '@birte/queue';
import { isPending, type ResultStore, type RunSummary } from '@birte/results';
import { countOfRuns, describeDuration } from './describe.ts';

type Comparable = Pick<RunSummary, 'model' | 'variant' | 'dataset' | 'profile' | 'encoder' | 'overrides'>;

/** Times a run by those of its own variant, or else by those of its model's other variants. */
export function timer(store: ResultStore): (run: Comparable) => number | undefined {
  const keysOf = ({ model, variant, dataset, profile, encoder, overrides }: Comparable): string[] =>
    [variant, null].map((name) => JSON.stringify([model, name, dataset, profile, encoder, overrides]));
  const times = new Map<string, number[]>();
  for (const run of store.summariesWith('done'))
    for (const key of keysOf(run)) times.getOrInsert(key, []).push(run.seconds ?? 0);
  const means = new Map([...times].map(([key, seconds]) => [key, meanAndDeviation(seconds).mean]));
  return (run) =>
    keysOf(run)
      .map((key) => means.get(key))
      .find((mean) => mean !== undefined);
}

/** The seconds in one slot of those runs that have a similar one to go by. */
function estimateTime(store: ResultStore, runs: Comparable[]): { timedRuns: number; seconds: number } {
  const times = runs.map(timer(store)).filter((seconds) => seconds !== undefined);
  return { timedRuns: times.length, seconds: times.reduce((sum, time) => sum + time, 0) };
}

export interface TimeLeft {
  seconds: number;
  /** Queued runs with no similar one to go by. `seconds` leaves them out. */
  untimedRuns: number;
}

/** Until the attached workers have emptied the queue. Null if there is no worker, or no time to go by. */
export function timeLeft(store: ResultStore, workers: WorkerState[]): TimeLeft | null {
  const slots = workers.flatMap(({ slots }) => slots);
  if (slots.length === 0) return null;
  const paced = new Map(
    slots.flatMap(({ runId, progress }) => (progress ? [[runId, progress.secondsLeft]] : [])),
  );
  const inQueue = store.summaries(store.runsInQueue().map(({ runId }) => runId));
  const waiting = inQueue.filter(({ runId, status }) => isPending(status) && !paced.has(runId));
  const { timedRuns, seconds } = estimateTime(store, waiting);
  if (timedRuns + paced.size === 0) return null;
  const running = [...paced.values()];
  const shared =
    running.reduce((sum, left) => sum + left, seconds) / Math.min(slots.length, timedRuns + paced.size);
  return { seconds: Math.max(shared, ...running), untimedRuns: waiting.length - timedRuns };
}

export function describeTimeLeft({ seconds, untimedRuns }: TimeLeft): string {
  const untimed = untimedRuns > 0 ? `, and ${countOfRuns(untimedRuns)} unlike any finished one` : '';
  return `Left: about ${describeDuration(seconds)}${untimed}.`;
}

/** Until the last run ends, where each starts in its turn on the first device to be free. */
export function timeOnDevices(seconds: number[], devices: number): number {
  const ends = Array<number>(devices).fill(0);
  for (const time of seconds) ends[ends.indexOf(Math.min(...ends))] += time;
  return Math.max(...ends);
}
