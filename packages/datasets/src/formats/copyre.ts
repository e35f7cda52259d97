// CopyRE and CoType. The `start` of their entity mentions is an ordinal, not an offset, and is not read.
import { z } from 'zod';
import {
  extra,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  named,
  relationName,
  stringTriple,
  typeName,
} from './format.ts';

const schema = z.object({
  sentText: z.string(),
  entityMentions: extra(list(z.object({ text: z.string(), label: typeName }), MAX_ENTITIES)),
  relationMentions: list(
    z.object({ em1Text: z.string(), label: relationName, em2Text: z.string() }),
    MAX_TRIPLES,
  ),
});

export const copyre = jsonFormat(
  'CopyRE',
  ['relationMentions'],
  schema,
  ({ sentText, entityMentions, relationMentions }) => [
    {
      text: sentText,
      entities: entityMentions?.map(({ text, label }) => named(text, label)),
      triples: relationMentions.map(({ em1Text, label, em2Text }) => stringTriple(em1Text, label, em2Text)),
    },
  ],
);
