import { isUtf8 } from 'node:buffer';
import { messageOf, UserError } from '@birte/platform';
import { Hono } from 'hono';
import { z } from 'zod';
import { admissionTo, type Model } from './admission.ts';
import { pastePage } from './paste-page.ts';

const bodySchema = z.union([
  z.strictObject({ text: z.string() }),
  z.strictObject({ texts: z.array(z.string()) }),
]);
const SHAPE = 'Send {"text": "..."} or {"texts": ["...", "..."]}.';

function readBody(bytes: ArrayBuffer): z.output<typeof bodySchema> {
  if (!isUtf8(bytes)) throw new UserError('The body is not UTF-8 text.');
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new UserError(`The body is not JSON: ${messageOf(error)}. ${SHAPE}`);
  }
  const body = bodySchema.safeParse(json).data;
  if (!body) throw new UserError(`The body has other keys or types than expected. ${SHAPE}`);
  return body;
}

/** `POST /extract` for programs, and the form at `/` for people. */
export function extractRoutes(model: Model): Hono {
  const { gate, extract } = admissionTo(model);
  return new Hono()
    .post('/extract', gate, async (context) => {
      const body = readBody(await context.req.arrayBuffer());
      const results = await extract('text' in body ? [body.text] : body.texts, context.req.raw.signal);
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
