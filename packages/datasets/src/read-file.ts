import { existsSync } from 'node:fs';
import { UserError } from '@birte/platform';
import { alignExample } from './align.ts';
import type { Example, Triple } from './example.ts';
import { readBrat } from './formats/brat.ts';
import type { Emit, Note } from './formats/format.ts';
import { readJson } from './formats/json.ts';
import { readTable } from './formats/table.ts';
import { describePlace, type Place } from './json-records.ts';
import { joinBlocks, readBlocks } from './text-file.ts';

const MAX_TEXT_LENGTH = 2e6;
const MAX_TRIPLES = 20_000;

/** The aligned examples of some files. */
export interface Reading {
  examples: Example[];
  /** Where each example stands. */
  places: Place[];
  /** By example, for the records that hold predictions beside their gold triples. */
  predicted: Map<Example, Triple[]>;
  formats: string[];
  /** What was left out or changed, with how often. */
  notes: string[];
}

/** The annotation file, given either file of a brat document. */
export function bratAnnotationFile(file: string): string | null {
  if (/\.ann$/i.test(file)) return file;
  const sibling = file.replace(/\.txt$/i, '.ann');
  return sibling !== file && existsSync(sibling) ? sibling : null;
}

/** Returns the name of the file's format. It reads the file once, so that a pipe will do. */
async function readOne(file: string, emit: Emit, note: Note): Promise<string> {
  const annotations = bratAnnotationFile(file);
  if (annotations) return readBrat(annotations, emit, note).then(() => 'brat');
  const rest = readBlocks(file);
  let opening = '';
  while (opening.length < 1e6 && !/\S\s*\S/.test(opening)) {
    const { done, value } = await rest.next();
    if (done) break;
    opening += value;
  }
  if (!opening.trim()) throw new UserError(`${file} is empty.`);
  async function* blocks(): AsyncGenerator<string> {
    try {
      yield opening;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  if (/^\s*(\{|\[\s*([[\]{"]|$))/.test(opening)) return readJson(file, blocks(), emit, note);
  readTable(file, await joinBlocks(file, blocks()), emit);
  return 'table';
}

export async function readFiles(files: string[]): Promise<Reading> {
  const [examples, places]: [Example[], Place[]] = [[], []];
  const [formats, counts] = [new Set<string>(), new Map<string, number>()];
  const predicted: Reading['predicted'] = new Map();
  const note: Note = (what) => counts.set(what, (counts.get(what) ?? 0) + 1);
  const onMoved = (): void =>
    note('entities whose offsets did not hold their text, moved to their nearest mention');
  const oversized: Place[] = [];
  const emit: Emit = (example, place) => {
    if (example.text.length > MAX_TEXT_LENGTH || example.triples.length > MAX_TRIPLES)
      return void oversized.push(place);
    const aligned = alignExample(example, onMoved);
    if (example.predicted) predicted.set(aligned, example.predicted);
    examples.push(aligned);
    places.push(place);
  };
  for (const file of files) {
    const before = examples.length;
    formats.add(await readOne(file, emit, note));
    if (oversized.length > 0)
      throw new UserError(
        `${describePlace(oversized[0])}: a text may have ${MAX_TEXT_LENGTH} characters and ${MAX_TRIPLES} triples at most. Split it.`,
      );
    if (examples.length === before) throw new UserError(`${file} has no labelled texts.`);
  }
  const source = files.length === 1 ? files[0] : `${files[0]} and ${files.length - 1} more`;
  const notes = [...counts].map(([what, count]) => `In ${source}, ${what}: ${count}.`);
  return { examples, places, predicted, formats: [...formats], notes };
}

/** The aligned examples of a file in any format that we read. */
export async function readExamples(file: string): Promise<Example[]> {
  return (await readFiles([file])).examples;
}
