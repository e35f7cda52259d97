// TACRED and Re-TACRED. A record is one pair in a sentence. Token offsets are inclusive.
import { z } from 'zod';
import { type JsonFormat, jsonFormat, offset, relationName, tokenList, typeName } from './format.ts';
import { joinTokens } from './tokens.ts';

const schema = z.object({
  token: tokenList,
  subj_start: offset,
  subj_end: offset,
  subj_type: typeName,
  obj_start: offset,
  obj_end: offset,
  obj_type: typeName,
  relation: relationName,
});

export const tacred: JsonFormat = {
  listsPairs: true,
  ...jsonFormat('TACRED', ['subj_start', 'obj_start'], schema, (pair) => {
    const { text, between } = joinTokens(pair.token);
    const subject = between(pair.subj_start, pair.subj_end + 1, pair.subj_type);
    const object = between(pair.obj_start, pair.obj_end + 1, pair.obj_type);
    return [{ text, triples: [{ subject, relation: pair.relation, object }] }];
  }),
};
