import { UserError } from '@birte/platform';
import { mergeCopies } from './copies.ts';
import type { Example } from './example.ts';
import type { Place } from './place.ts';
import { type ReadRecord, readRecords } from './read-records.ts';
import { addRemark, type Remarks } from './remarks.ts';

/** The aligned examples of some files. */
export interface Reading {
  examples: Example[];
  /** Where each example stands. */
  places: Place[];
  formats: string[];
  remarks: Remarks;
}

export interface ReadOptions {
  /** Leaves out a record that holds only a model's predictions, which otherwise stand for its labels. */
  goldOnly?: boolean;
  /** For a catalog dataset: every record counts as it stands, and types count only if they are part of its task. */
  benchmark?: { typed?: boolean };
}

/** The example that a record gives, or null, with a remark, if it gives none. */
export function exampleOf(
  { example, predicted, status, place }: ReadRecord,
  remarks: Remarks,
  goldOnly = false,
): Example | null {
  if (!status) return example;
  if (status === 'predicted' && predicted && !goldOnly) {
    addRemark(
      remarks,
      "texts with only a model's predictions, which training would leave out",
      place,
      'change',
    );
    return predicted.example;
  }
  addRemark(remarks, 'texts left out because they have no annotation', place);
  return null;
}

/** Every record of some files, labelled or not. */
export async function readAllRecords(
  files: string[],
  { benchmark }: ReadOptions = {},
): Promise<Pick<Reading, 'formats' | 'remarks'> & { records: ReadRecord[] }> {
  const records: ReadRecord[] = [];
  const [formats, remarks]: [Set<string>, Remarks] = [new Set(), new Map()];
  for (const file of files) {
    const format = await readRecords(file, remarks, (record) => records.push(record), {
      untyped: benchmark && !benchmark.typed,
    });
    if (!format) throw new UserError(`${file} is empty.`);
    formats.add(format);
  }
  return { records: benchmark ? records : mergeCopies(records, remarks), formats: [...formats], remarks };
}

export async function readFiles(files: string[], options: ReadOptions = {}): Promise<Reading> {
  const { records, formats, remarks } = await readAllRecords(files, options);
  const [examples, places]: [Example[], Place[]] = [[], []];
  for (const record of records) {
    const example = exampleOf(record, remarks, options.goldOnly);
    if (!example) continue;
    examples.push(example);
    places.push(record.place);
  }
  if (examples.length === 0) {
    const source = files.length === 1 ? `${files[0]} has` : `${files[0]} and ${files.length - 1} more have`;
    const hint = records.some(({ predicted }) => predicted)
      ? " A model's predictions count once an annotator has accepted them."
      : '';
    throw new UserError(`${source} no labelled texts.${hint}`);
  }
  if (examples.some(({ entities }) => entities)) for (const example of examples) example.entities ??= [];
  return { examples, places, formats, remarks };
}

/** The aligned examples of a file in any format that we read. */
export async function readExamples(file: string): Promise<Example[]> {
  return (await readFiles([file])).examples;
}
