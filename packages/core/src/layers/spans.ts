import type { NetworkSpec } from '@birte/config';
import type { TokenRange } from '@birte/datasets';
import { type Fed, type Field, gather, ints, maxByGroup, Size, type Tensor, tf } from '@birte/graph';
import { intList, intPerRow, packRows, roomFor, type Rows } from '../rows.ts';

/** An entity in one of a batch's sentences. */
export interface Mention {
  sentence: number;
  range: TokenRange;
}

export interface Spans {
  count: Size;
  /** The rows of each span's ends. */
  first: Field;
  last: Field;
  /** Every row of every span, with the span that it is in. */
  members: Field;
  owners: Field;
}

export function spansOf(rows: Rows, mentions: Mention[]): Spans {
  const count = roomFor(mentions.length, rows.room);
  const ranges = Array.from(
    { length: count.value },
    (_, index) =>
      mentions[index]?.range.map((position) => rows.offsets[mentions[index].sentence] + position) ?? [0, 0],
  );
  const [members, owners]: number[][] = [[], []];
  ranges.forEach(([first, last], owner) => {
    for (let row = first; row <= last; row++) owners[members.push(row) - 1] = owner;
  });
  const size = new Size(count.value + rows.room(members.length - count.value));
  // A filler repeats the first member, which leaves that span's maximum as it is.
  while (members.length < size.value) owners[members.push(members[0]) - 1] = 0;
  const [first, last] = [0, 1].map((end) =>
    intList(
      ranges.map((range) => range[end]),
      count,
    ),
  );
  return { count, first, last, members: ints(members, size), owners: ints(owners, size) };
}

/** Eq. 4 and 6: one vector for each span. [rows, width] to [spans, width]. */
export function spanVectors(tokens: Tensor, spans: Fed<Spans>, pooling: NetworkSpec['pooling']): Tensor {
  if (pooling === 'max') return maxByGroup(gather(tokens, spans.members), spans.owners, spans.count);
  return tf.mul(tf.add(gather(tokens, spans.first), gather(tokens, spans.last)), 0.5);
}

/** A second stage tags a sentence once for each ground entity, so it has a row for each token and entity. */
export interface ConditionedTokens {
  grounds: Spans;
  /** For each of those: its token's row, its ground entity and its sentence. */
  token: Field;
  ground: Field;
  sentence: Field;
}

export interface Conditioned {
  grounds: Mention[];
  /** A sequence for each ground entity. */
  rows: Rows;
  conditioned: ConditionedTokens;
}

export function conditionOn(rows: Rows, grounds: Mention[]): Conditioned {
  const sequences = packRows(
    grounds.map(({ sentence }) => rows.lengths[sentence]),
    rows.room,
  );
  const conditioned = {
    grounds: spansOf(rows, grounds),
    token: intPerRow(sequences, (ground, position) => rows.offsets[grounds[ground].sentence] + position),
    ground: intPerRow(sequences, (ground) => ground),
    sentence: intPerRow(sequences, (ground) => grounds[ground].sentence),
  };
  return { grounds, rows: sequences, conditioned };
}
