// The extraction page, and what its script asks for.
import type { Example } from '@birte/datasets';
import { documentOf, type Text, writerOf } from '@birte/extraction';
import { buildGraph, toGraphml } from '@birte/knowledge-graph';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Admission, Model } from './admission.ts';
import { listOf, readJsonBody } from './json-body.ts';
import { extractPage } from './pages/extract-page.ts';
import { resultMarkup } from './pages/result-markup.ts';

const bodySchema = z.union([
  z.strictObject({ text: z.string() }),
  z.strictObject({ files: listOf(z.strictObject({ name: z.string(), base64: z.string() })) }),
]);

async function written(format: 'csv' | 'jsonl', records: Example[], isTyped: boolean): Promise<string> {
  const { header, write } = await writerOf(format, { base: '', isLines: false, isTyped });
  return header + records.flatMap((record, index) => [...write(record, index + 1)]).join('');
}

export function pageRoutes(model: Model, { gate, extract }: Admission): Hono {
  return new Hono()
    .get('/', (context) => context.html(extractPage(model)))
    .post('/', gate, async (context) => {
      const body = await readJsonBody(
        context.req.raw,
        bodySchema,
        'This is the page. Programs use POST /extract.',
      );
      const texts: Text[] =
        'text' in body
          ? [body]
          : body.files.map(({ name, base64 }) => documentOf(name, Buffer.from(base64, 'base64')));
      const records = await extract(texts, context.req.raw.signal);
      const isTyped = model.entityTypes.length > 0;
      const graph = buildGraph(records);
      return context.json({
        html: resultMarkup(records, graph, model.entityTypes).toString(),
        downloads: {
          csv: await written('csv', records, isTyped),
          jsonl: await written('jsonl', records, isTyped),
          graphml: [...toGraphml(graph)].join(''),
        },
      });
    });
}
