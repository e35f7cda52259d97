import { Hono } from 'hono';
import { z } from 'zod';
import { admissionTo, type Model } from './admission.ts';
import { listOf, readJsonBody } from './json-body.ts';
import { pageRoutes } from './page-routes.ts';

/** A larger number would come back with other digits. */
const exactNumber = z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER);
const itemSchema = z.strictObject({
  text: z.string(),
  id: z.union([z.string(), exactNumber]).optional(),
  source: z.string().optional(),
  markdown: z.boolean().optional(),
});
const bodySchema = z.union([
  itemSchema,
  z.strictObject({ texts: listOf(z.union([z.string(), itemSchema])) }),
]);
const SHAPE =
  'Send {"text": "..."} or {"texts": ["...", {"text": "..."}]}. Beside a "text" may stand an "id" (a string, or a number below 2^53), a "source" and "markdown": true.';

/** `POST /extract` for programs, and the page at `/` for people. */
export function extractRoutes(model: Model): Hono {
  const admission = admissionTo(model);
  const { gate, extract } = admission;
  return new Hono()
    .post('/extract', gate, async (context) => {
      const body = await readJsonBody(context.req.raw, bodySchema, SHAPE);
      const items =
        'text' in body
          ? [body]
          : body.texts.map((item) => (typeof item === 'string' ? { text: item } : item));
      const results = await extract(items, context.req.raw.signal);
      return context.json('text' in body ? results[0] : { results });
    })
    .all('/extract', (context) => context.json({ error: `Use POST. ${SHAPE}` }, 405, { Allow: 'POST' }))
    .route('/', pageRoutes(model, admission));
}
