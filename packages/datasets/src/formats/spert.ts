// SpERT. Entities are token spans, end exclusive, and relations point at them by position.
import { z } from 'zod';
import { jsonFormat, offset, referenced, relationName } from './format.ts';
import { joinTokens } from './offsets.ts';

const schema = z.object({
  tokens: z.array(z.string()),
  entities: z.array(z.object({ start: offset, end: offset, type: z.string().optional() })),
  relations: z.array(z.object({ head: offset, type: relationName, tail: offset })),
});

export const spert = jsonFormat(
  'SpERT',
  ['tokens', 'relations'],
  schema,
  ({ tokens, entities, relations }) => {
    const { text, between } = joinTokens(tokens);
    const mentions = new Map(
      entities.map(({ start, end, type }, index) => [index, between(start, end, type)]),
    );
    const triples = relations.map(({ head, type, tail }) => ({
      subject: referenced(mentions, head),
      relation: type,
      object: referenced(mentions, tail),
    }));
    return [
      { text, entities: entities.some(({ type }) => type) ? [...mentions.values()] : undefined, triples },
    ];
  },
);
