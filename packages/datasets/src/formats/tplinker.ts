// TPLinker. Character spans count code points, end exclusive. Its token spans belong to one tokenizer.
import { z } from 'zod';
import type { Entity } from '../example.ts';
import { entity, jsonFormat, offset, relationName } from './format.ts';
import { fromCodePoints } from './offsets.ts';

const span = z.tuple([offset, offset]).nullish();
const schema = z.object({
  text: z.string(),
  relation_list: z.array(
    z.object({
      subject: z.string(),
      predicate: relationName,
      object: z.string(),
      subj_char_span: span,
      obj_char_span: span,
    }),
  ),
});

export const tplinker = jsonFormat('TPLinker', ['relation_list'], schema, ({ text, relation_list }) => {
  const at = fromCodePoints(text);
  const mention = (label: string, given: z.output<typeof span>): Entity =>
    given ? entity(label, at(given[0]), at(given[1])) : entity(label);
  const triples = relation_list.map((given) => ({
    subject: mention(given.subject, given.subj_char_span),
    relation: given.predicate,
    object: mention(given.object, given.obj_char_span),
  }));
  return [{ text, triples }];
});
