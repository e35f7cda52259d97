// doccano's relation export. Offsets count UTF-16 units, like ours.
import { UserError } from '@birte/platform';
import { z } from 'zod';
import { entity, jsonFormat, offset, referenced, relationName } from './format.ts';

const id = z.union([z.number(), z.string()]);
const schema = z.object({
  text: z.string(),
  entities: z.array(z.object({ id, start_offset: offset, end_offset: offset })),
  relations: z.array(z.object({ from_id: id, type: relationName, to_id: id })),
});

export const doccano = jsonFormat(
  'doccano',
  ['entities', 'relations'],
  schema,
  ({ text, entities, relations }) => {
    const mentions = new Map(
      entities.map(({ id, start_offset: start, end_offset: end }) => {
        if (start >= end || end > text.length)
          throw new UserError(
            `entity ${id} runs from ${start} to ${end} in a text of ${text.length} characters`,
          );
        return [id, entity(text.slice(start, end), start, end)];
      }),
    );
    const triples = relations.map(({ from_id, type, to_id }) => ({
      subject: referenced(mentions, from_id),
      relation: type,
      object: referenced(mentions, to_id),
    }));
    return [{ text, triples }];
  },
);
