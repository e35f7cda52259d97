// TPLinker. Character spans count code points, end exclusive. Its token spans belong to one tokenizer.
import { z } from 'zod';
import {
  entity,
  extra,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  offset,
  relationName,
  typeName,
} from './format.ts';

const span = z.tuple([offset, offset]).nullish();
const schema = z.object({
  text: z.string(),
  entity_list: extra(list(z.object({ text: z.string(), type: typeName, char_span: span }), MAX_ENTITIES)),
  relation_list: list(
    z.object({
      subject: z.string(),
      predicate: relationName,
      object: z.string(),
      subj_char_span: span,
      obj_char_span: span,
    }),
    MAX_TRIPLES,
  ),
});

export const tplinker = jsonFormat(
  'TPLinker',
  ['relation_list'],
  schema,
  ({ text, entity_list, relation_list }) => {
    const mention = (label: string, at: z.output<typeof span>, type?: string): ReturnType<typeof entity> =>
      entity(label, at?.[0], at?.[1], type);
    const triples = relation_list.map((given) => ({
      subject: mention(given.subject, given.subj_char_span),
      relation: given.predicate,
      object: mention(given.object, given.obj_char_span),
    }));
    const entities = entity_list?.map((given) => mention(given.text, given.char_span, given.type));
    return [{ text, entities, triples, units: ['code points'] }];
  },
);
