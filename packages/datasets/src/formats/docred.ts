// DocRED and Re-DocRED. An entity is a list of mentions, each a span of one sentence's tokens, end exclusive.
import { UserError } from '@birte/platform';
import { z } from 'zod';
import { closestMentions } from '../align.ts';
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

const mention = z.object({ sent_id: offset, pos: z.tuple([offset, offset]), type: typeName });
const schema = z.object({
  sents: list(tokenList),
  vertexSet: list(list(mention, MAX_ENTITIES), MAX_ENTITIES),
  labels: list(z.object({ h: offset, t: offset, r: relationName }), MAX_TRIPLES).optional(),
});

export const docred = jsonFormat('DocRED', ['sents', 'vertexSet'], schema, ({ sents, vertexSet, labels }) => {
  const { text, between } = joinTokens(sents.flat());
  const starts = [0];
  for (const tokens of sents) starts.push(starts.at(-1)! + tokens.length);
  const clusters = vertexSet.map((mentions) =>
    mentions.map(({ sent_id, pos: [first, stop], type }) => {
      if (sent_id >= sents.length || stop > sents[sent_id].length)
        throw new UserError(
          `a mention covers tokens ${first} to ${stop - 1} of sentence ${sent_id}, which are not there`,
        );
      return between(starts[sent_id] + first, starts[sent_id] + stop, type);
    }),
  );
  const byIndex = new Map([...clusters.entries()].filter(([, mentions]) => mentions.length > 0));
  const triples = (labels ?? []).map(({ h, t, r }) => {
    const [subject, object] = closestMentions(referenced(byIndex, h), referenced(byIndex, t));
    return { subject, relation: r, object };
  });
  // The published test file has entities and no `labels`.
  return [{ text, entities: clusters.flat(), triples, status: labels ? undefined : 'unlabelled' }];
});
