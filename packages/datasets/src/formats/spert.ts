// SpERT. Entities are token spans, end exclusive, and relations point at them by position.
import { z } from 'zod';
import { jsonFormat, offset, referenced, relationName } from './format.ts';
import { joinTokens } from './offsets.ts';

const schema = z.object({
  tokens: z.array(z.string()),
  entities: z.array(z.object({ start: offset, end: offset })),
  relations: z.array(z.object({ head: offset, type: relationName, tail: offset })),
});

export const spert = jsonFormat(
  'SpERT',
  ['tokens', 'relations'],
  schema,
  ({ tokens, entities, relations }) => {
    const { text, between } = joinTokens(tokens);
    const mentions = new Map(entities.map(({ start, end }, index) => [index, between(start, end)]));
    const triples = relations.map(({ head, type, tail }) => ({
      subject: referenced(mentions, head),
      relation: type,
      object: referenced(mentions, tail),
    }));
    return [{ text, triples }];
  },
);
