// OpenNRE. A record is one pair in a sentence. `pos` counts tokens beside `token` and characters beside
// `text`, end exclusive.
import { UserError } from '@birte/platform';
import { z } from 'zod';
import {
  entity,
  extra,
  type JsonFormat,
  jsonFormat,
  named,
  offset,
  relationName,
  tokenList,
  typeName,
} from './format.ts';
import { joinTokens } from './tokens.ts';

const mention = z.object({ name: extra(z.string()), pos: z.tuple([offset, offset]), type: typeName });
const schema = z.object({
  text: z.string().optional(),
  token: tokenList.optional(),
  h: mention,
  t: mention,
  relation: relationName,
});

export const opennre: JsonFormat = {
  listsPairs: true,
  ...jsonFormat('OpenNRE', ['h', 't'], schema, ({ text, token, h, t, relation }) => {
    if (text !== undefined) {
      // `name` is often the knowledge base's, so it counts only where the text has it.
      const [subject, object] = [h, t].map(({ name = '', pos, type }) =>
        entity(text.includes(name) ? name : '', ...pos, type),
      );
      return [
        { text, triples: [{ subject, relation, object }], units: ['code points'], trustsOffsets: true },
      ];
    }
    if (!token) throw new UserError('the record has neither "text" nor "token"');
    const joined = joinTokens(token);
    const [subject, object] = [h, t].map(({ pos, type }) => joined.between(...pos, type));
    return [{ text: joined.text, triples: [{ subject, relation, object }] }];
  }),
};

const word = z.object({ word: z.string(), type: typeName });

/** Its first releases name the two entities, and give no offsets. */
export const opennreWords: JsonFormat = {
  listsPairs: true,
  ...jsonFormat(
    'OpenNRE',
    ['sentence', 'head', 'tail'],
    z.object({ sentence: z.string(), head: word, tail: word, relation: relationName }),
    ({ sentence, head, tail, relation }) => [
      {
        text: sentence,
        triples: [{ subject: named(head.word, head.type), relation, object: named(tail.word, tail.type) }],
      },
    ],
  ),
};
