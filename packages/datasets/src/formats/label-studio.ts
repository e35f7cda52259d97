// Label Studio's full JSON export. Its shorter JSON-MIN export has no relations.
import { UserError } from '@birte/platform';
import { z } from 'zod';
import type { Entity, Triple } from '../example.ts';
import { entity, isRelated, jsonFormat, offset, referenced, relationName } from './format.ts';
import { fromCodePoints, holdsItsText } from './offsets.ts';

const span = z.object({ start: offset, end: offset, text: z.string().optional() });
const result = z.object({
  type: z.string(),
  id: z.string().optional(),
  to_name: z.string().optional(),
  value: z.unknown().optional(),
  from_id: z.string().optional(),
  to_id: z.string().optional(),
  direction: z.enum(['right', 'left', 'bi']).default('right'),
  labels: z.array(relationName).nullish(),
});
const schema = z.object({
  data: z.record(z.string(), z.unknown()),
  annotations: z.array(
    z.object({
      result: z.array(result),
      was_cancelled: z.boolean().nullish(),
      ground_truth: z.boolean().nullish(),
    }),
  ),
});
type Result = z.output<typeof result>;

/** The field that the labels point at, or `text`, or the only one that holds a string. */
function textOf(data: Record<string, unknown>, results: Result[]): string {
  const strings = Object.keys(data).filter((key) => typeof data[key] === 'string');
  const named = [results.find(({ type }) => type === 'labels')?.to_name, 'text'];
  const key =
    named.find((name) => name && strings.includes(name)) ?? (strings.length === 1 ? strings[0] : null);
  if (!key) throw new UserError('cannot tell which field of "data" holds the text. Name it "text"');
  return data[key] as string;
}

/** Offsets count code points or UTF-16 units, depending on the version. The spans' own text tells which. */
function mentionsOf(text: string, results: Result[]): Map<string | undefined, Entity> {
  const spans = results.flatMap(({ id, value }) => {
    const { data } = span.safeParse(value);
    return data ? [{ id, ...data }] : [];
  });
  const readWith = (at: (offset: number) => number): Map<string | undefined, Entity> =>
    new Map(
      spans.map(({ id, start, end, text: label }) => [
        id,
        entity(label ?? text.slice(at(start), at(end)), at(start), at(end)),
      ]),
    );
  const byCodePoint = readWith(fromCodePoints(text));
  return [...byCodePoint.values()].every((mention) => holdsItsText(text, mention))
    ? byCodePoint
    : readWith((at) => at);
}

export const labelStudio = jsonFormat(
  'Label Studio',
  ['annotations', 'data'],
  schema,
  ({ data, annotations }, note) => {
    const finished = annotations.filter(({ was_cancelled }) => !was_cancelled);
    const chosen = finished.find(({ ground_truth }) => ground_truth) ?? finished.at(-1);
    if (!chosen) {
      note('tasks left out because they have no annotation');
      return [];
    }
    if (finished.length > 1)
      note('tasks with several annotations, of which the ground truth or else the last was read');
    const text = textOf(data, chosen.result);
    const mentions = mentionsOf(text, chosen.result);
    const triples: Triple[] = [];
    for (const { type, from_id, to_id, direction, labels } of chosen.result) {
      if (type !== 'relation') continue;
      if (!labels?.length) note('relations left out because they have no label');
      for (const relation of labels ?? []) {
        if (!isRelated({ relation })) {
          note('pairs labelled as unrelated, which are no triples');
          continue;
        }
        const [from, to] = [referenced(mentions, from_id), referenced(mentions, to_id)];
        if (direction !== 'left') triples.push({ subject: from, relation, object: to });
        if (direction !== 'right') triples.push({ subject: to, relation, object: from });
      }
    }
    return [{ text, triples }];
  },
);
