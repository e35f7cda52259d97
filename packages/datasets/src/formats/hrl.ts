// The form in which HRL released NYT10 and NYT11. Its entities have no types.
import { z } from 'zod';
import { jsonFormat, list, MAX_TRIPLES, relationName, stringTriple } from './format.ts';

const schema = z.object({
  sentext: z.string(),
  relations: list(z.object({ em1: z.string(), rtext: relationName, em2: z.string() }), MAX_TRIPLES),
});

export const hrl = jsonFormat('HRL', ['sentext'], schema, ({ sentext, relations }) => [
  { text: sentext, triples: relations.map(({ em1, rtext, em2 }) => stringTriple(em1, rtext, em2)) },
]);
