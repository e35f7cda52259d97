// Our own JSON Lines, as `data convert` and `extract` write it. An entity may also be a bare string.
import { z } from 'zod';
import type { Entity, Example, Triple } from '../example.ts';
import {
  extra,
  identifier,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  offset,
  relationName,
  typeName,
} from './format.ts';

const mention: z.ZodType<Entity> = z.preprocess(
  (given) => (typeof given === 'string' ? { text: given } : given),
  z.object(
    {
      text: z.string(),
      start: offset.nullable().default(null),
      end: offset.nullable().default(null),
      type: typeName,
      score: extra(z.number()),
    },
    'expected a string or {text, start, end}',
  ),
);

/** Triples as objects, or as [subject, relation, object]. */
export const tripleList: z.ZodType<Triple[]> = list(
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
        evidence: extra(z.object({ start: offset, end: offset })),
      },
      'expected [subject, relation, object], or an object with those keys',
    ),
  ),
  MAX_TRIPLES,
);

const schema = z.object({
  source: extra(z.string()),
  id: extra(identifier),
  text: z.string(),
  entities: list(mention, MAX_ENTITIES).nullish().catch(null),
  triples: tripleList,
});

export const ourUnits = ['UTF-16 units'] as const;

export const birte = jsonFormat(
  'birte',
  ['triples'],
  schema,
  ({ source, id, text, entities, triples }, note) => {
    if (entities === null)
      note('texts whose "entities" were not read, as they are not {text, start, end, type}');
    return [{ source, id, text, entities: entities ?? undefined, triples, units: ourUnits }];
  },
);

/** One line of the format, with its line end. */
export function toJsonLine({ source, id, text, entities, triples }: Example): string {
  return `${JSON.stringify({ source, id, text, entities, triples })}\n`;
}
