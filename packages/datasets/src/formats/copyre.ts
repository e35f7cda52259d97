// CopyRE and CoType. The `start` of their entity mentions is an ordinal, not an offset, and is not read.
import { z } from 'zod';
import { isRelated, jsonFormat, relationName, stringTriple } from './format.ts';

const schema = z.object({
  sentText: z.string(),
  relationMentions: z.array(z.object({ em1Text: z.string(), label: relationName, em2Text: z.string() })),
});

export const copyre = jsonFormat('CopyRE', ['relationMentions'], schema, ({ sentText, relationMentions }) => [
  {
    text: sentText,
    triples: relationMentions
      .map(({ em1Text, label, em2Text }) => stringTriple(em1Text, label, em2Text))
      .filter(isRelated),
  },
]);
