// Label Studio's full JSON export, and the tasks with predictions that it imports. JSON-MIN has no relations.
import { UserError } from '@birte/platform';
import { z } from 'zod';
import type { Entity, Labels, Triple } from '../example.ts';
import {
  entity,
  extra,
  identifier,
  type JsonFormat,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  type Note,
  offset,
  origin,
  referenced,
  relationName,
} from './format.ts';

const value = z.object({
  start: z.union([offset, z.string()]),
  end: z.union([offset, z.string()]),
  // A text area on a region has its own `text`, a list.
  text: extra(z.string()),
  labels: extra(list(z.string())),
});
const result = z.object({
  type: z.string(),
  id: identifier.nullish(),
  to_name: z.string().optional(),
  value: extra(value),
  score: extra(z.number()),
  from_id: identifier.optional(),
  to_id: identifier.optional(),
  direction: z.enum(['right', 'left', 'bi']).default('right'),
  labels: list(relationName, MAX_TRIPLES).nullish(),
});
const results = list(result, MAX_ENTITIES + MAX_TRIPLES);
const schema = z.object({
  data: z.record(z.string(), z.unknown()),
  annotations: list(
    z.object({ result: results, was_cancelled: z.boolean().nullish(), ground_truth: z.boolean().nullish() }),
  ).optional(),
  // Some exports give only the ids of the predictions.
  predictions: list(z.union([z.object({ result: results }), identifier])).optional(),
});
type Result = z.output<typeof result>;

/** An upload, whose name may hold spaces; a link and nothing else; or a file's path. */
const LOCATION = /^\/(data|tasks)\/.*$|^[a-z][\w-]*:\/\/\S+$|^(?=\S*[\\/])\S+\.(txt|html?|md|json)$/;

/** The field that the labels point at, or `text`, or the only one that holds a string. */
function textOf(data: Record<string, unknown>, spans: Result[]): string {
  const foreign = spans.find(
    ({ value }) => typeof value!.start === 'string' || typeof value!.end === 'string',
  );
  if (foreign)
    throw new UserError(
      `its spans lie in ${foreign.type.startsWith('paragraph') ? 'paragraphs' : 'HTML'}, and only those in plain text can be ` +
        'read. Label the texts with a <Text> tag',
    );
  const targets = [...new Set(spans.flatMap(({ to_name }) => to_name ?? []))];
  if (targets.length > 1)
    throw new UserError(`its spans lie in several texts (${targets.join(', ')}), and a task may have one`);
  const strings = Object.keys(data).filter((key) => typeof data[key] === 'string');
  const key =
    [...targets, 'text'].find((name) => strings.includes(name)) ?? (strings.length === 1 ? strings[0] : null);
  if (!key) throw new UserError('cannot tell which field of "data" holds the text. Name it "text"');
  const text = data[key] as string;
  if (LOCATION.test(text.trim()))
    throw new UserError(
      `the export lacks the text, and has only where it is stored, ${JSON.stringify(text.slice(0, 80))}. Put each file's ` +
        `text in its place in "data", or import the texts themselves`,
    );
  return text;
}

function labelsOf(all: Result[], note: Note): Labels {
  const mentions = new Map<Result['id'], Entity>();
  for (const [index, { id, value, score }] of all.entries()) {
    if (!value) continue;
    // A region has a result for each control on it, all with the region's id.
    const key = id ?? -1 - index;
    const earlier = mentions.get(key);
    if ((value.labels?.length ?? 0) > 1)
      note('entities with several labels, of which the first is their type');
    const mention = entity(
      earlier?.text || (value.text ?? ''),
      Number(value.start),
      Number(value.end),
      earlier?.type ?? value.labels?.[0],
    );
    mentions.set(key, { ...mention, score });
  }
  const triples: Triple[] = [];
  for (const { type, from_id, to_id, direction, labels, score } of all) {
    if (type !== 'relation') continue;
    if (!labels?.length) note('relations left out because they have no label');
    for (const relation of labels ?? []) {
      const [from, to] = [referenced(mentions, from_id), referenced(mentions, to_id)];
      if (direction !== 'left') triples.push({ subject: from, relation, object: to, score });
      if (direction !== 'right') triples.push({ subject: to, relation, object: from, score });
    }
  }
  return { entities: [...mentions.values()], triples };
}

const recognises: JsonFormat['recognises'] = (record) =>
  'data' in record && ('annotations' in record || 'predictions' in record);

export const labelStudio = jsonFormat(
  'Label Studio',
  recognises,
  schema,
  ({ data, annotations, predictions = [] }, note) => {
    const finished = annotations?.filter(({ was_cancelled }) => !was_cancelled) ?? [];
    const gold = (finished.find(({ ground_truth }) => ground_truth) ?? finished.at(-1))?.result;
    const predicted = predictions.findLast((each) => typeof each === 'object')?.result;
    if (finished.length > 1)
      note('tasks with several annotations, of which the ground truth or else the last was read');
    return [
      {
        ...origin.parse(data.origin),
        text: textOf(
          data,
          (gold ?? predicted ?? []).filter(({ value }) => value),
        ),
        ...labelsOf(gold ?? [], note),
        predicted: predicted && labelsOf(predicted, gold ? () => undefined : note),
        status: gold ? undefined : annotations ? 'unlabelled' : 'predicted',
        units: ['code points', 'UTF-16 units'],
        trustsOffsets: true,
      },
    ];
  },
);
