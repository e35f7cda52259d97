// Tools disagree on what an offset counts, and a file does not say. Its unit is the one that fits it best.
import { UserError } from '@birte/platform';
import type { Entity } from './example.ts';
import type { Given, Note } from './formats/format.ts';
import { mentionKey } from './keys.ts';
import { entitiesOf, mapEntities } from './labels.ts';
import { readsAlike, readsTheSame } from './mentions.ts';
import { wordOffsets } from './word-offsets.ts';
import { isInsideWord } from './words.ts';

/** Turns a given offset into ours. */
type Convert = (offset: number) => number;

const unchanged: Convert = (offset) => offset;
const graphemes = new Intl.Segmenter('en');
const words = new Intl.Segmenter('en', { granularity: 'word' });

/** A unit that cuts a text into pieces, each of some width. It agrees with ours on texts without `differs`. */
function unitOf(
  differs: RegExp,
  pieces: (text: string) => Iterable<string>,
  width: (piece: string) => number = () => 1,
): (text: string) => Convert {
  return (text) => {
    if (!differs.test(text)) return unchanged;
    const offsets: number[] = [];
    let at = 0;
    for (const piece of pieces(text)) {
      for (let count = width(piece); count > 0; count--) offsets.push(at);
      at += piece.length;
    }
    return (offset) => offsets[offset] ?? at + offset - offsets.length;
  };
}

const ASTRAL_OR_BREAK = /[\n\u{10000}-\u{10FFFF}]/u;
const withWholeBreaks = (text: string): string[] => text.match(/\r\n|[^]/gu) ?? [];

/** In the order of preference, where they fit equally well. */
const characterUnits = {
  'UTF-16 units': (): Convert => unchanged,
  'code points': unitOf(/[\u{10000}-\u{10FFFF}]/u, (text) => text),
  graphemes: unitOf(/\r|[^\0-\u02ff]/, (text) =>
    Iterator.from(graphemes.segment(text)).map(({ segment }) => segment),
  ),
  'code points, with CRLF as one': unitOf(ASTRAL_OR_BREAK, withWholeBreaks),
  'UTF-16 units, with CRLF as one': unitOf(/\r\n/, (text) => text.match(/\r\n|[^]/g) ?? []),
  'code points, with a line break as two': unitOf(ASTRAL_OR_BREAK, withWholeBreaks, (piece) =>
    piece.endsWith('\n') ? 2 : 1,
  ),
  'UTF-8 bytes': unitOf(
    /[\u0080-\uffff]/,
    (text) => text,
    (piece) => Buffer.byteLength(piece),
  ),
};

export type Unit = keyof typeof characterUnits | 'words';

function placedEntities(given: Given): Entity[] {
  const all = entitiesOf(given).concat(given.predicted ? entitiesOf(given.predicted) : []);
  return all.filter(({ start }) => start !== null);
}

/** Gives an entity our offsets. */
function converter(given: Given, unit: Unit): (entity: Entity) => Entity {
  if (unit === 'words') return wordOffsets(given.text, placedEntities(given));
  const at = characterUnits[unit](given.text);
  if (at === unchanged) return (entity) => entity;
  return (entity) =>
    entity.start === null
      ? entity
      : { ...entity, start: at(entity.start), end: entity.end === null ? null : at(entity.end) };
}

function holdsItsText(text: string, { text: label, start, end }: Entity): boolean {
  if (start === null || label === '') return false;
  return readsAlike(text.slice(start, end ?? start + label.length).trim(), label.trim());
}

/** From 0, for offsets that cut a word or leave the text, to 3, for ones that lie neatly on word ends. */
function neatnessIn(text: string): (entity: Entity) => number {
  let segments: Intl.Segments | undefined;
  // Every ideograph is a word to us, so there only a dictionary can tell a good cut from a bad one.
  const cutsIdeographs = (at: number): boolean =>
    /^\p{sc=Han}{2}$/u.test(text.slice(Math.max(0, at - 1), at + 1)) &&
    (segments ??= words.segment(text)).containing(at)!.index !== at;
  return ({ start, end }) => {
    if (start === null || end === null || end > text.length) return 0;
    const mention = text.slice(start, end);
    if (!mention.trim() || !mention.isWellFormed() || isInsideWord(text, start) || isInsideWord(text, end))
      return 0;
    return 3 - Number(mention !== mention.trim()) - Number(cutsIdeographs(start) || cutsIdeographs(end));
  };
}

const HOLDS = 6;

/** How well a unit fits a record: an entity's own text says most, and word ends say the rest. */
function fitOf(given: Given, unit: Unit): number {
  const [convert, neatness] = [converter(given, unit), neatnessIn(given.text)];
  let fit = 0;
  for (const entity of placedEntities(given).map(convert))
    if (holdsItsText(given.text, entity)) fit += HOLDS;
    else if (given.trustsOffsets) fit += neatness(entity);
  return fit;
}

/** The unit of a record that leaves no doubt: one of its format's own, under which every entity holds its text. */
export function evidentUnit(given: Given): Unit | undefined {
  if (!given.units) return 'UTF-16 units';
  const placed = placedEntities(given);
  return given.units.find((unit) => {
    const convert = converter(given, unit);
    return placed.every((entity) => holdsItsText(given.text, convert(entity)));
  });
}

/** The one unit of a file's records. Their format's usual unit yields only to one that fits better. */
export function chooseUnit(records: Given[]): Unit {
  const perfect = records
    .flatMap(placedEntities)
    .reduce((sum, { text }) => sum + (text === '' ? 3 : HOLDS), 0);
  const own = records.find(({ units }) => units)?.units ?? [];
  let best = { unit: 'UTF-16 units' as Unit, fit: -1 };
  for (const unit of new Set<Unit>([...own, ...(Object.keys(characterUnits) as Unit[]), 'words'])) {
    // Word offsets are matched loosely, so they are tried only where characters clearly fail.
    if (best.fit >= (unit === 'words' ? 0.8 : 1) * perfect) break;
    const fit = records.reduce((sum, given) => sum + fitOf(given, unit), 0);
    if (fit > best.fit) best = { unit, fit };
  }
  return best.unit;
}

/** The record with our offsets, and with the text of each entity that was given by offsets. */
export function placeEntities(given: Given, unit: Unit, note: Note): Given {
  const { text, units, predicted, trustsOffsets } = given;
  if (!units || (unit === 'UTF-16 units' && unit === units[0] && !trustsOffsets)) return given;
  const [convert, neatness] = [converter(given, unit), neatnessIn(text)];
  if (unit !== units[0]) {
    const usual = converter(given, units[0]);
    const differs = (entity: Entity): boolean => mentionKey(convert(entity)) !== mentionKey(usual(entity));
    if (placedEntities(given).some(differs))
      note(`texts whose offsets were read as ${unit}`, units.includes(unit) ? 'quiet' : 'change');
  }

  function place(original: Entity): Entity {
    const entity = convert(original);
    const { text: label, start, end } = entity;
    if (!trustsOffsets || start === null || end === null) return entity;
    const mention = text.slice(start, end);
    if (label === '' && (start >= end || end > text.length))
      throw new UserError(
        `an entity runs from ${original.start} to ${original.end} in a text of ${text.length} characters`,
      );
    if (label === '') return { ...entity, text: mention };
    if (holdsItsText(text, entity)) return entity;
    const selected = label.replaceAll('\\n', '\n').replaceAll('\\r', '\r').trim();
    const isRelated = mention.includes(selected) || selected.includes(mention.trim());
    if (!readsTheSame(selected, mention) && !(isRelated && neatness(entity) > 0)) return entity;
    note('entities whose saved text differs from the words at their offsets, which were read', 'change');
    return { ...entity, text: mention };
  }
  return { ...given, ...mapEntities(given, place), predicted: predicted && mapEntities(predicted, place) };
}
