// The (subject, object) pairs of a batch, as the pair scorers read them.
import type { TokenRange } from '@birte/datasets';
import { type Field, ints, Size } from '@birte/graph';
import { type Mention, type Spans, spansOf } from '../../layers/spans.ts';
import { intList, longest, roomFor, type Rows } from '../../rows.ts';
import type { BirteNetworkSpec } from './settings.ts';

export interface Pair {
  sentence: number;
  subject: TokenRange;
  object: TokenRange;
}

/** Pairs grouped by subject, since nearly all the work is for the subject and can be done once. */
export interface Pairs {
  subjects: Spans;
  objects: Spans;
  /** [subjects, most partners]: the objects that each subject is paired with. */
  partners: Field;
  /** For each pair: its subject, its object, and its cell in `partners`. */
  subject: Field;
  object: Field;
  cell: Field;
  /** With `network.context`: the stretches between entities, and each pair's. */
  between?: { spans: Spans; ofPair: Field };
}

/** The distinct mentions, and the place of each given one among them. */
function distinct(mentions: Mention[]): { list: Mention[]; places: number[] } {
  const seen = new Map<string, number>();
  const list: Mention[] = [];
  const places = mentions.map((mention) => {
    const key = `${mention.sentence} ${mention.range}`;
    if (!seen.has(key)) seen.set(key, list.push(mention) - 1);
    return seen.get(key)!;
  });
  return { list, places };
}

/** The tokens between a pair's entities. Where there is none, [CLS] stands for that. */
function stretchBetween({ sentence, subject, object }: Pair): Mention {
  const [first, last] = [Math.min(subject[1], object[1]) + 1, Math.max(subject[0], object[0]) - 1];
  return { sentence, range: first <= last ? [first, last] : [0, 0] };
}

export function pairsOf(
  rows: Rows,
  pairs: Pair[],
  { context }: Pick<BirteNetworkSpec, 'context'>,
): { size: Size; pairs: Pairs } {
  const [subject, object] = (['subject', 'object'] as const).map((role) =>
    distinct(pairs.map((pair) => ({ sentence: pair.sentence, range: pair[role] }))),
  );
  const [subjects, objects] = [spansOf(rows, subject.list), spansOf(rows, object.list)];
  const counts = subject.list.map(() => 0);
  const columns = subject.places.map((place) => counts[place]++);
  const most = new Size(rows.room(longest(counts)));
  const cells = columns.map((column, pair) => subject.places[pair] * most.value + column);
  const partners = new Int32Array(subjects.count.value * most.value);
  cells.forEach((cell, pair) => (partners[cell] = object.places[pair]));
  const size = roomFor(pairs.length, rows.room);
  const stretches = context ? distinct(pairs.map(stretchBetween)) : undefined;
  return {
    size,
    pairs: {
      subjects,
      objects,
      partners: ints(partners, subjects.count, most),
      subject: intList(subject.places, size),
      object: intList(object.places, size),
      cell: intList(cells, size),
      between: stretches && { spans: spansOf(rows, stretches.list), ofPair: intList(stretches.places, size) },
    },
  };
}
