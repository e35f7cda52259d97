// DyGIE. A record is a document. Token offsets count from its start, end inclusive.
import { z } from 'zod';
import { jsonFormat, offset, relationName } from './format.ts';
import { joinTokens } from './offsets.ts';

const schema = z
  .object({
    sentences: z.array(z.array(z.string())),
    relations: z.array(z.array(z.tuple([offset, offset, offset, offset, relationName], z.unknown()))),
  })
  .refine(({ sentences, relations }) => sentences.length === relations.length, {
    path: ['relations'],
    message: 'expected one list for each sentence',
  });

export const dygie = jsonFormat('DyGIE', ['sentences', 'relations'], schema, ({ sentences, relations }) => {
  let before = 0;
  return sentences.map((tokens, index) => {
    const { text, between } = joinTokens(tokens);
    const triples = relations[index].map(
      ([subjectFirst, subjectLast, objectFirst, objectLast, relation]) => ({
        subject: between(subjectFirst - before, subjectLast + 1 - before),
        relation,
        object: between(objectFirst - before, objectLast + 1 - before),
      }),
    );
    before += tokens.length;
    return { text, triples };
  });
});
