// SpERT. Entities are token spans, end exclusive, and relations point at them by position.
import { z } from 'zod';
import {
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  offset,
  referenced,
  relationName,
  tokenList,
  typeName,
} from './format.ts';
import { joinTokens } from './tokens.ts';

const schema = z.object({
  tokens: tokenList,
  entities: list(z.object({ start: offset, end: offset, type: typeName }), MAX_ENTITIES),
  relations: list(z.object({ head: offset, type: relationName, tail: offset }), MAX_TRIPLES),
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
    return [{ text, entities: [...mentions.values()], triples }];
  },
);
