// The form of BiRTE, CasRel, PRGC and OneRel.
import { z } from 'zod';
import { jsonFormat, list, MAX_TRIPLES, relationName, stringTriple } from './format.ts';

const triple = z.tuple([z.string(), relationName, z.string()], 'expected [subject, relation, object]');

export const tripleListFormat = jsonFormat(
  'triple_list',
  ['triple_list'],
  z.object({ text: z.string(), triple_list: list(triple, MAX_TRIPLES) }),
  ({ text, triple_list }) => [{ text, triples: triple_list.map((parts) => stringTriple(...parts)) }],
);
