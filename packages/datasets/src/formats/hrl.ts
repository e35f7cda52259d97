// The form in which HRL released NYT10 and NYT11.
import { z } from 'zod';
import { isRelated, jsonFormat, relationName, stringTriple } from './format.ts';

const schema = z.object({
  sentext: z.string(),
  relations: z.array(z.object({ em1: z.string(), rtext: relationName, em2: z.string() })),
});

export const hrl = jsonFormat('HRL', ['sentext'], schema, ({ sentext, relations }) => [
  {
    text: sentext,
    triples: relations.map(({ em1, rtext, em2 }) => stringTriple(em1, rtext, em2)).filter(isRelated),
  },
]);
