import { UserError } from '@birte/platform';
import { knownProject, openQueue, type RunQueue } from '@birte/queue';
import type { ResultStore } from '@birte/results';
import { mayHaveQueue, withStore } from '@birte/runs';

type Reading<Value> = (store: ResultStore, queue: RunQueue | null) => Promise<Value>;

/** Keeps one connection for all readings, as a project's own Redis would start and stop with each. */
export class QueueWatch {
  #queue: RunQueue | null = null;
  /** A project takes its name when it first queues a run, which may be after the page was opened. */
  #project: string | null = null;
  #last: Promise<unknown> = Promise.resolve();

  /** Readings take turns. One that Redis fails is made from the database alone, and says why. */
  read<Value>(reading: Reading<Value>): Promise<{ value: Value; problem?: string }> {
    const turn = this.#last.then(() =>
      withStore(async (store) => {
        try {
          return { value: await reading(store, await this.#open(store)) };
        } catch (error) {
          const isLost = this.#queue !== null && this.#queue.redis.status !== 'ready';
          if (!isLost && !(error instanceof UserError)) throw error;
          await this.#leave();
          const problem = error instanceof UserError ? error.message : 'The connection to Redis was lost';
          return { value: await reading(store, null), problem };
        }
      }),
    );
    this.#last = turn.catch(() => undefined);
    return turn;
  }

  async close(): Promise<void> {
    await this.#last;
    await this.#leave();
  }

  async #open(store: ResultStore): Promise<RunQueue | null> {
    const project = knownProject(store.home);
    if (project !== this.#project) await this.#leave();
    this.#project = project;
    return mayHaveQueue(store) ? (this.#queue ??= await openQueue(store.home)) : null;
  }

  async #leave(): Promise<void> {
    const queue = this.#queue;
    this.#queue = null;
    await queue?.close();
  }
}
