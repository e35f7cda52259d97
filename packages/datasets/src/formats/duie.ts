// DuIE 1 and 2. In version 2 an object and its type are sets of slots, of which `@value` completes the triple.
import { z } from 'zod';
import { extra, jsonFormat, list, MAX_TRIPLES, named, relationName, typeName } from './format.ts';

const slots = z.union(
  [z.string(), z.looseObject({ '@value': z.string() })],
  'expected a string or {"@value": ...}',
);
const spo = z.preprocess(
  // Evaluation scripts write a triple as an array.
  (given) =>
    Array.isArray(given) && given.length === 3
      ? { subject: given[0], predicate: given[1], object: given[2] }
      : given,
  z.object({
    subject: z.string(),
    subject_type: typeName,
    predicate: relationName,
    object: slots,
    object_type: extra(slots),
  }),
);
const schema = z.object({ text: z.string(), spo_list: list(spo, MAX_TRIPLES) });

export const duie = jsonFormat('DuIE', ['spo_list'], schema, ({ text, spo_list }, note) => {
  const valueOf = (given: z.output<typeof slots>): string =>
    typeof given === 'string' ? given : given['@value'];
  const triples = spo_list.map(({ subject, subject_type, predicate, object, object_type = '' }) => {
    if (typeof object !== 'string' && Object.keys(object).length > 1)
      note('objects with more slots, of which only @value was read', 'change');
    return {
      subject: named(subject, subject_type),
      relation: predicate,
      object: named(valueOf(object), valueOf(object_type)),
    };
  });
  return [{ text, triples }];
});
