import { UserError } from '@birte/platform';
import { alignExample } from './align.ts';
import type { Entity, Example, MatchRule, Triple } from './example.ts';
import { isMentionRule } from './keys.ts';
import { dropNegatives, keepRealTypes, mapEntities } from './labels.ts';
import { plainForm } from './mentions.ts';
import { describePlace, faultAt } from './place.ts';
import { readAllRecords } from './read-file.ts';
import { align, type ReadRecord } from './read-records.ts';
import { describeRemarks } from './remarks.ts';
import { findSplitFiles } from './split-files.ts';
import { countBefore } from './token-range.ts';

/** A text's gold labels and predicted ones. */
export interface Paired {
  text: string;
  gold: Triple[];
  triples: Triple[];
  goldEntities?: Entity[];
  entities?: Entity[];
}

interface Side {
  name: string;
  records: ReadRecord[];
  notes: string[];
}

/** Predictions are aligned to the gold text, so that both sides spell their spaces alike. */
function pair({ example: gold }: ReadRecord, { example }: ReadRecord): Paired {
  const { triples, entities } =
    example.text === gold.text ? example : alignExample(shiftedTo(gold.text, example));
  return { text: gold.text, gold: gold.triples, triples, goldEntities: gold.entities, entities };
}

/** The labels of a text, moved to one that differs from it in white space or the composition of accents. */
function shiftedTo(text: string, example: Example): Example {
  const [from, to] = [example.text, text].map((each) =>
    Array.from(each.matchAll(/[^\s\p{M}]/gu), ({ index }) => index),
  );
  const shift = (offset: number | null): number | null =>
    offset === null ? null : (to[countBefore(from, (at) => at >= offset)] ?? text.length);
  return {
    text,
    ...mapEntities(example, (entity) => ({ ...entity, start: shift(entity.start), end: shift(entity.end) })),
  };
}

/** Examples in memory stand where they would in a file of JSON Lines. */
async function sideOf(given: string | Example[], name: string): Promise<Side> {
  if (typeof given !== 'string') {
    if (given.length === 0) throw new UserError(`There is no text in ${name}.`);
    const records = given.map((example, index) => ({
      ...align({
        text: example.text,
        ...keepRealTypes(
          dropNegatives(example, () => undefined),
          false,
        ),
      }),
      place: { file: name, record: index + 1, line: index + 1 },
    }));
    return { name, records, notes: [] };
  }
  const { files, notes } = findSplitFiles(given);
  if (!files.all)
    throw new UserError(`${given} has the splits ${Object.keys(files).join(', ')}. Name one of them.`);
  const { records, remarks } = await readAllRecords(files.all);
  if (records.length === 0) throw new UserError(`${given} has no labelled texts.`);
  return { name: given, records, notes: [...notes, ...describeRemarks(remarks)] };
}

/** Where a file holds predictions beside gold labels, the gold labels never count as predictions. */
function predictionsIn({ records }: Side): ReadRecord[] {
  if (!records.some(({ predicted }) => predicted)) {
    const doubtful = records.find(({ unreadKey }) => unreadKey);
    if (!doubtful) return records;
    throw faultAt(
      doubtful.place,
      `${JSON.stringify(doubtful.unreadKey)} seems to hold the predictions, in a form that birte does not read, so the rest ` +
        'may be gold labels. Write the predictions alone, in a format of docs/data.md',
    );
  }
  return records.map((record) => ({
    ...record,
    ...(record.predicted ?? align({ text: record.example.text, triples: [] })),
  }));
}

/** Each gold record with its prediction. A text that nobody has labelled may have one or not, and is left out. */
function pairByText(predictions: Side, gold: Side): [ReadRecord, ReadRecord][] {
  const mismatch = ({ place, example }: ReadRecord, other: Side): UserError =>
    new UserError(
      `The texts do not match: ${describePlace(place)}, ${JSON.stringify(example.text.slice(0, 60))}, has no counterpart in ${other.name}. ` +
        `The predictions have ${predictions.records.length} texts and the gold file ${gold.records.length}.`,
    );
  // `extract` answers an empty line with an empty record.
  const counts = ({ example }: ReadRecord): boolean =>
    example.text.trim() !== '' || example.triples.length > 0;
  const keyOf = ({ example }: ReadRecord): string => plainForm(example.text);
  /** The gold records of each text that await a prediction, last first. */
  const waiting = Map.groupBy(
    gold.records.filter((record) => counts(record) && !record.status).reverse(),
    keyOf,
  );
  const unlabelled = new Set(gold.records.filter(({ status }) => status).map(keyOf));
  const pairs = predictionsIn(predictions)
    .filter(counts)
    .flatMap((prediction): [ReadRecord, ReadRecord][] => {
      const partner = waiting.get(keyOf(prediction))?.pop();
      if (!partner && !unlabelled.has(keyOf(prediction))) throw mismatch(prediction, gold);
      return partner ? [[partner, prediction]] : [];
    });
  const unanswered = new Set([...waiting.values()].flat());
  const first = gold.records.find((record) => unanswered.has(record));
  if (first) throw mismatch(first, predictions);
  return pairs;
}

function pairWithin(side: Side): [ReadRecord, ReadRecord][] {
  const [first] = side.records;
  if (!side.records.some(({ predicted, status }) => predicted && !status))
    throw new UserError(
      `${describePlace(first.place)} does not hold both predicted and gold triples. Name the gold file with --gold.`,
    );
  const predictions = predictionsIn(side);
  return side.records.flatMap((record, index) => (record.status ? [] : [[record, predictions[index]]]));
}

/** Fails where a rule would compare offsets or types that the records do not give. */
function requireSupport(records: ReadRecord[], rule: MatchRule): void {
  const searched = isMentionRule(rule) && records.find(({ wasSearched }) => wasSearched);
  if (searched)
    throw new UserError(
      `The rule ${rule} compares offsets, and ${describePlace(searched.place)} has an entity without them. Use exact, which compares strings.`,
    );
  const isTyped = ({ example }: ReadRecord): boolean =>
    example.triples.some(({ subject, object }) => subject.type ?? object.type);
  const labelled = records.find(({ example }) => example.triples.length > 0);
  if (rule === 'strict' && labelled && !records.some(isTyped))
    throw new UserError(
      `The rule strict compares entity types, and ${labelled.place.file} has none. Use boundary, which compares only offsets.`,
    );
}

/**
 * Joins predictions to their gold labels, from `gold` or else from their own records, for scoring under a rule. The
 * two sides must have the same texts, in any order; white space and the composition of accents may differ.
 */
export async function pairPredictions(
  predicted: string | Example[],
  gold: string | Example[] | undefined,
  rule: MatchRule,
): Promise<{ pairs: Paired[]; notes: string[] }> {
  const predictions = await sideOf(predicted, 'the predictions');
  const truth = gold === undefined ? predictions : await sideOf(gold, 'the gold examples');
  const unlabelled = truth.records.filter(({ status }) => status).length;
  if (gold !== undefined && unlabelled === truth.records.length)
    throw new UserError(`${truth.name} has no labelled texts.`);
  const pairs = gold === undefined ? pairWithin(predictions) : pairByText(predictions, truth);
  for (const side of [0, 1])
    requireSupport(
      pairs.map((records) => records[side]),
      rule,
    );
  const notes = new Set([...predictions.notes, ...truth.notes]);
  if (unlabelled > 0)
    notes.add(`In ${truth.name}, texts not scored because they have no annotation: ${unlabelled}.`);
  return { pairs: pairs.map((records) => pair(...records)), notes: [...notes] };
}
