// bull-board over the project's queues. Redis is not touched until somebody opens the page.
import { homeFolder } from '@birte/platform';
import { knownProject, openQueue, type RunQueue } from '@birte/queue';
import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { HonoAdapter } from '@bull-board/hono';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

interface Board {
  queue: RunQueue;
  routes: Hono;
}

async function openBoard(): Promise<Board> {
  const queue = await openQueue(homeFolder());
  // A job that was changed here would disagree with the database. `birte cancel` and `retry` keep both.
  const [runs, outcomes] = [queue.runs, queue.outcomes].map(
    (each) => new BullMQAdapter(each, { readOnlyMode: true }),
  );
  outcomes.setFormatter('data', () => 'A result that waits for the database.');
  const serverAdapter = new HonoAdapter(serveStatic).setBasePath('/queue');
  // Its "No workers" would mislead: commands, and no worker, take the outcomes. `birte status` lists workers.
  const uiConfig = {
    boardTitle: 'birte queue',
    showWorkers: false,
    miscLinks: [{ text: 'Report', url: '/report' }],
  };
  createBullBoard({ queues: [runs, outcomes], serverAdapter, options: { uiConfig } });
  return { queue, routes: new Hono({ strict: false }).route('/queue', serverAdapter.registerPlugin()) };
}

export class QueueBoard {
  #board: Promise<Board> | null = null;
  /** A project takes its name when it first queues a run, which may be after the page was opened. */
  #project: string | null = null;

  async fetch(request: Request): Promise<Response> {
    const project = knownProject(homeFolder());
    if (!this.#board || project !== this.#project) {
      this.#project = project;
      this.#board = this.close().then(openBoard);
      this.#board.catch(() => (this.#board = null));
    }
    return (await this.#board).routes.fetch(request);
  }

  async close(): Promise<void> {
    await (await this.#board?.catch(() => null))?.queue.close();
  }
}
