// DuIE 1 and 2. In version 2 an object is a set of slots, of which `@value` completes the triple.
import { z } from 'zod';
import { jsonFormat, relationName, stringTriple } from './format.ts';

const object = z.union(
  [z.string(), z.looseObject({ '@value': z.string() })],
  'expected a string or {"@value": ...}',
);
const schema = z.object({
  text: z.string(),
  spo_list: z.array(z.object({ subject: z.string(), predicate: relationName, object })),
});

export const duie = jsonFormat('DuIE', ['spo_list'], schema, ({ text, spo_list }, note) => {
  const triples = spo_list.map(({ subject, predicate, object }) => {
    if (typeof object === 'string') return stringTriple(subject, predicate, object);
    if (Object.keys(object).length > 1) note('objects with more slots, of which only @value was read');
    return stringTriple(subject, predicate, object['@value']);
  });
  return [{ text, triples }];
});
