// doccano's relation export. It holds every text of a project, labelled or not, once for each annotator.
import { z } from 'zod';
import {
  entity,
  extra,
  identifier,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  offset,
  origin,
  referenced,
  relationName,
  typeName,
} from './format.ts';

const schema = z.object({
  id: extra(identifier),
  origin,
  text: z.string(),
  entities: list(
    z.object({ id: identifier, start_offset: offset, end_offset: offset, label: typeName }),
    MAX_ENTITIES,
  ),
  relations: list(z.object({ from_id: identifier, type: relationName, to_id: identifier }), MAX_TRIPLES),
});

export const doccano = jsonFormat(
  'doccano',
  ['entities', 'relations'],
  schema,
  ({ id, origin, text, entities, relations }) => {
    const mentions = new Map(
      entities.map((each) => [each.id, entity('', each.start_offset, each.end_offset, each.label)]),
    );
    const triples = relations.map(({ from_id, type, to_id }) => ({
      subject: referenced(mentions, from_id),
      relation: type,
      object: referenced(mentions, to_id),
    }));
    return [
      {
        ...origin,
        text,
        entities: [...mentions.values()],
        triples,
        units: ['UTF-16 units'],
        trustsOffsets: true,
        status: entities.length === 0 ? 'unlabelled' : undefined,
        copy: id?.toString(),
      },
    ];
  },
);
