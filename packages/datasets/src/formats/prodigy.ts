// Prodigy's `db-out` of a relations task. A relation holds its two spans, or else points at two tokens.
import { z } from 'zod';
import type { Entity } from '../example.ts';
import {
  entity,
  extra,
  type JsonFormat,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TEXT_LENGTH,
  MAX_TRIPLES,
  offset,
  referenced,
  relationName,
  typeName,
} from './format.ts';

const span = z.object({
  start: offset,
  end: offset,
  text: extra(z.string()),
  label: typeName,
  token_end: extra(offset),
});
const relation = z.object({
  label: relationName,
  head: offset.optional(),
  child: offset.optional(),
  head_span: span.nullish(),
  child_span: span.nullish(),
});
const schema = z.object({
  text: z.string(),
  tokens: list(span, MAX_TEXT_LENGTH).optional(),
  spans: list(span, MAX_ENTITIES).optional(),
  relations: list(relation, MAX_TRIPLES).optional(),
  answer: extra(z.string()),
});

const startsWith = (items: unknown, key: string): boolean => Array.isArray(items) && key in Object(items[0]);
const recognises: JsonFormat['recognises'] = (record) =>
  !('entities' in record) &&
  ('_task_hash' in record ||
    ('spans' in record && 'relations' in record) ||
    startsWith(record.tokens, 'start') ||
    startsWith(record.relations, 'head_span'));

export const prodigy = jsonFormat(
  'Prodigy',
  recognises,
  schema,
  ({ text, tokens = [], spans = [], relations, answer }) => {
    const entityOf = ({ text: label = '', start, end, label: type }: z.output<typeof span>): Entity =>
      entity(label, start, end, type);
    // A relation points at a span by its last token.
    const byToken = new Map([
      ...tokens.entries(),
      ...spans.map((each) => [each.token_end ?? -1, each] as const),
    ]);
    const triples = (relations ?? []).map(({ label, head, child, head_span, child_span }) => ({
      subject: entityOf(head_span ?? referenced<unknown, z.output<typeof span>>(byToken, head)),
      relation: label,
      object: entityOf(child_span ?? referenced<unknown, z.output<typeof span>>(byToken, child)),
    }));
    // An ignored or rejected task says nothing of what its text holds, and nor does a task of another kind.
    const isLabelled = relations && (answer ? answer === 'accept' : spans.length + triples.length > 0);
    return [
      {
        text,
        ...(isLabelled ? { entities: spans.map(entityOf), triples } : { triples: [], status: 'unlabelled' }),
        units: ['code points', 'UTF-16 units'],
        trustsOffsets: true,
        copy: '',
      },
    ];
  },
);
