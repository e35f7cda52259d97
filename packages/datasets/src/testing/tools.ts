// Records as labelling tools export them.
import { readFiles } from '../read-file.ts';
import { describeRemarks } from '../remarks.ts';
import { brief, fileWith } from './files.ts';

export const jsonLines = (...records) => records.map((each) => `${JSON.stringify(each)}\n`).join('');

/** Spans are [start, end, label]. With two or more, the first works for the second. */
export const doccano = (text, ...spans) => ({
  text,
  entities: spans.map(([start_offset, end_offset, label = 'Name'], id) => ({
    id,
    start_offset,
    end_offset,
    label,
  })),
  relations: spans.length > 1 ? [{ id: 0, from_id: 0, to_id: 1, type: 'works_for' }] : [],
});

/** A Label Studio result of two spans, the first of which works for the second. */
export const studioResult = (values, relation = 'works_for') => [
  ...values.map((value, index) => ({
    id: `r${index}`,
    type: 'labels',
    to_name: 'text',
    value: { labels: ['Name'], ...value },
  })),
  { type: 'relation', from_id: 'r0', to_id: 'r1', labels: [relation] },
];

export const studioTask = (text, ...values) => ({
  data: { text },
  annotations: [{ result: studioResult(values) }],
});

/** What a file with this content gives: its examples, their triples in short, and the notes as one string. */
export async function read(content, name) {
  const { examples, remarks } = await readFiles([fileWith(content, name)]);
  return { examples, triples: examples.map(brief), notes: describeRemarks(remarks).join('\n') };
}

/** Entities in short, as `text@start type`. */
export const typesOf = ({ entities }) => entities?.map(({ text, start, type }) => `${text}@${start} ${type}`);
