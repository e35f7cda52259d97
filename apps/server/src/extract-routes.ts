import { UserError } from '@birte/platform';
import { Hono } from 'hono';
import { z } from 'zod';
import { admissionTo, type Model } from './admission.ts';
import { listOf, readJsonBody } from './json-body.ts';
import { pastePage } from './paste-page.ts';

/** A larger number would come back with other digits. */
const exactNumber = z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER);
const itemSchema = z.strictObject({ text: z.string(), id: z.union([z.string(), exactNumber]).optional() });
const bodySchema = z.union([
  itemSchema,
  z.strictObject({ texts: listOf(z.union([z.string(), itemSchema])) }),
]);
const SHAPE =
  'Send {"text": "..."} or {"texts": ["...", {"text": "..."}]}. An "id" beside a "text" is a string, or a number below 2^53.';

/** `POST /extract` for programs, and the form at `/` for people. */
export function extractRoutes(model: Model): Hono {
  const { gate, extract } = admissionTo(model);
  return new Hono()
    .post('/extract', gate, async (context) => {
      const body = await readJsonBody(context.req.raw, bodySchema, SHAPE);
      const items =
        'text' in body
          ? [body]
          : body.texts.map((item) => (typeof item === 'string' ? { text: item } : item));
      const records = await extract(
        items.map(({ text }) => text),
        context.req.raw.signal,
      );
      const results = records.map((record, index) => ({ id: items[index].id, ...record }));
      return context.json('text' in body ? results[0] : { results });
    })
    .all('/extract', (context) => context.json({ error: `Use POST. ${SHAPE}` }, 405, { Allow: 'POST' }))
    .get('/', (context) => context.html(pastePage(model.relations)))
    .post('/', gate, async (context) => {
      const { text } = await context.req.parseBody().catch(() => ({ text: null }));
      if (typeof text !== 'string') throw new UserError('This is the form. Programs use POST /extract.');
      // As for the command, each line is a text.
      const results = await extract(text.split(/\r\n?|\n/), context.req.raw.signal);
      return context.html(pastePage(model.relations, results));
    });
}
