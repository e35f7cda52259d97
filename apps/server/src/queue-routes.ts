import type { Markup } from '@birte/report';
import { logOf, statusOf } from '@birte/runs';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { logMarkup, queueMarkup } from './pages/queue-page.ts';
import { sitePage } from './pages/site.ts';
import type { QueueWatch } from './queue-watch.ts';

/** These only look. `birte cancel` and `birte retry` steer. */
export function queueRoutes(watch: QueueWatch, hasModel: boolean): Hono {
  function answer(context: Context, title: string, body: Markup, problem?: string): Response {
    const page = sitePage(
      { path: '/queue', hasModel },
      {
        title,
        body,
        script: 'queue.page.ts',
        problem:
          problem &&
          `${problem.replace(/\.$/, '')}. What follows is from the database alone, and may be behind.`,
      },
    );
    return context.html(page, problem ? 503 : 200);
  }
  return new Hono()
    .get('/queue', async (context) => {
      const { value, problem } = await watch.read(async (store, queue) => ({
        status: await statusOf(store, queue),
        runs: store.summaries(),
      }));
      return answer(context, 'Queue', queueMarkup(value.status, value.runs, !problem), problem);
    })
    .get('/queue/runs/:runId', async (context) => {
      const runId = context.req.param('runId');
      const { value, problem } = await watch.read(async (store, queue) => {
        const log = await logOf(store, queue, runId);
        return log === null ? null : logMarkup(store.summaries([runId])[0], log);
      });
      if (!value) throw new HTTPException(404, { message: `There is no run ${runId}.` });
      return answer(context, `Run ${runId}`, value, problem);
    })
    .get('/queue/*', (context) => context.redirect('/queue'));
}
