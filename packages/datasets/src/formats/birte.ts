// Our own JSON Lines, as `data convert` and `extract` write it. An entity may also be a bare string.
import { z } from 'zod';
import type { Example, Triple } from '../example.ts';
import { jsonFormat, offset, relationName } from './format.ts';

const mention = z.preprocess(
  (given) => (typeof given === 'string' ? { text: given } : given),
  z.object(
    {
      text: z.string(),
      start: offset.nullable().default(null),
      end: offset.nullable().default(null),
      type: z.string().optional(),
      score: z.number().optional(),
    },
    'expected a string or {text, start, end}',
  ),
);

/** Triples as objects, or as [subject, relation, object]. */
export const tripleList: z.ZodType<Triple[]> = z.array(
  z.preprocess(
    (given) =>
      Array.isArray(given) && given.length === 3
        ? { subject: given[0], relation: given[1], object: given[2] }
        : given,
    z.object(
      {
        subject: mention,
        relation: relationName,
        object: mention,
        score: z.number().optional(),
        evidence: z.object({ start: offset, end: offset }).optional().catch(undefined),
      },
      'expected [subject, relation, object], or an object with those keys',
    ),
  ),
);

export const birte = jsonFormat(
  'birte',
  ['triples'],
  z.object({
    source: z.string().optional().catch(undefined),
    id: z.union([z.string(), z.number()]).optional().catch(undefined),
    text: z.string(),
    entities: z.array(mention).optional().catch(undefined),
    triples: tripleList,
  }),
  (example) => [example],
);

/** One line of the format, with its line end. */
export function toJsonLine({ source, id, text, entities, triples }: Example): string {
  return `${JSON.stringify({ source, id, text, entities, triples })}\n`;
}
