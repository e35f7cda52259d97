// From one file to aligned examples, record by record. Every rule that formats share is applied here.
import { UserError } from '@birte/platform';
import { alignExample } from './align.ts';
import type { Example, Labels } from './example.ts';
import { bratAnnotationFile, readBrat } from './formats/brat.ts';
import {
  type Given,
  MAX_ENTITIES,
  MAX_TEXT_LENGTH,
  MAX_TRIPLES,
  type Note,
  type Sink,
  TOO_LARGE,
} from './formats/format.ts';
import { opensJson, readJson } from './formats/json.ts';
import { opensPubtator, readPubtator } from './formats/pubtator.ts';
import { readTable } from './formats/table.ts';
import { dropNegatives, keepRealTypes } from './labels.ts';
import { chooseUnit, evidentUnit, placeEntities, type Unit } from './offset-units.ts';
import { faultAt, type Place } from './place.ts';
import { addRemark, type Remarks } from './remarks.ts';
import { joinBlocks, readBlocks, takeOpening } from './text-file.ts';

/** A text with one set of labels. */
export interface Aligned {
  example: Example;
  /** Whether an entity of a triple came without offsets, and was searched for. */
  wasSearched: boolean;
}

export interface ReadRecord extends Aligned, Pick<Given, 'status' | 'copy' | 'unreadKey'> {
  place: Place;
  predicted?: Aligned;
}

export interface RecordOptions {
  /** Read in place of the file. */
  stream?: AsyncIterable<Buffer>;
  /** Leaves entity types unread. */
  untyped?: boolean;
}

export function align(example: Example, onMoved?: () => void): Aligned {
  const aligned = alignExample(example, onMoved);
  const wasSearched = example.triples.some(({ subject, object }, index) => {
    const found = aligned.triples[index];
    return (
      (subject.start === null && found.subject.start !== null) ||
      (object.start === null && found.object.start !== null)
    );
  });
  return { example: aligned, wasSearched };
}

/** Returns the name of the file's format, or '' if it is empty. It reads the file once, so that a pipe will do. */
async function readAnyFormat(file: string, sink: Sink, stream?: AsyncIterable<Buffer>): Promise<string> {
  const annotations = stream ? null : bratAnnotationFile(file);
  if (annotations) return readBrat(annotations, sink).then(() => 'brat');
  const rest = readBlocks(file, { stream });
  const { opening, isWhole } = await takeOpening(
    rest,
    (start) => start.length >= 1e6 || /\S\s*\S/.test(start),
  );
  if (isWhole && !opening.trim()) return '';
  async function* blocks(): AsyncGenerator<string> {
    try {
      yield opening;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  if (opensJson(opening)) return readJson(file, blocks(), sink);
  if (opensPubtator(opening)) return readPubtator(file, blocks(), sink).then(() => 'PubTator');
  return readTable(file, await joinBlocks(file, blocks()), sink).then(() => 'table');
}

function isTooLarge({ triples, entities = [] }: Labels): boolean {
  return triples.length > MAX_TRIPLES || entities.length > MAX_ENTITIES;
}

/** Visits a file's records in order, and returns the name of its format, or '' if it is empty. */
export async function readRecords(
  file: string,
  remarks: Remarks,
  visit: (record: ReadRecord) => void,
  { stream, untyped = false }: RecordOptions = {},
): Promise<string> {
  function finish(original: Given, place: Place, unit: Unit): void {
    const note: Note = (what, level) => addRemark(remarks, what, place, level);
    let given: Given;
    try {
      given = placeEntities(original, unit, note);
    } catch (error) {
      throw error instanceof UserError ? faultAt(place, error.message) : error;
    }
    const { source, id, text, predicted, status, copy, unreadKey } = given;
    const alignLabels = (labels: Labels): Aligned => {
      const related = dropNegatives(labels, (relation) =>
        note(`pairs labelled ${JSON.stringify(relation)}, which are no triples`, 'change'),
      );
      const { entities, triples } = keepRealTypes(related, untyped);
      return align({ source, id, text, entities, triples }, () =>
        note('entities whose offsets did not hold their text, moved to their nearest mention'),
      );
    };
    const { example, wasSearched } = alignLabels(given);
    const prediction = predicted && alignLabels(predicted);
    // A model that was handed the gold entities has not predicted them.
    if (!status && !predicted?.entities) delete prediction?.example.entities;
    visit({ example, wasSearched, place, status, copy, unreadKey, predicted: prediction });
  }

  /** From the first record whose unit is in doubt, the rest wait for the whole file to settle it. */
  const waiting: [Given, Place][] = [];
  function emit(given: Given, place: Place): void {
    if (given.text.length > MAX_TEXT_LENGTH || isTooLarge(given) || isTooLarge(given.predicted ?? given))
      throw faultAt(place, TOO_LARGE);
    const unit = waiting.length === 0 && evidentUnit(given);
    if (unit) finish(given, place, unit);
    else waiting.push([given, place]);
  }
  const format = await readAnyFormat(
    file,
    { emit, note: (...remark) => addRemark(remarks, ...remark) },
    stream,
  );
  const unit = chooseUnit(waiting.map(([given]) => given).filter(({ units }) => units));
  for (const [given, place] of waiting) finish(given, place, evidentUnit(given) ?? unit);
  return format;
}
