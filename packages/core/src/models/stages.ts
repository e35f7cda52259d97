// What the three models share: a first stage that finds ground entities, and a second that reads the
// sentence once for each of them.
import type { TokenRange } from '@birte/datasets';
import { tf } from '@birte/tensor';
import { type Encoder, sentencesOf } from '../encoders/encoder.ts';
import { type Cells, cellsOf, type Mention } from '../layers/spans.ts';
import type { Scored, Tagged } from '../layers/tagging.ts';
import { chunksOf, type Rows } from '../rows.ts';
import { type Direction, roles, type Route, type Teaching } from '../teaching.ts';
import type { Found } from './network.ts';

/** Bounds the memory of a second stage, however many entities the first one finds. */
const CELLS_AT_ONCE = 8192;

export const isDirection = (route: Route): route is Direction => route !== 'entities';

export function byKey<Key extends string, Value>(
  keys: Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

export function taughtSentences(encoder: Encoder, batch: Teaching[]): ReturnType<typeof sentencesOf> {
  const windows = batch.map(({ window }) => window);
  return sentencesOf(encoder, windows);
}

export function goldEntities(batch: Teaching[], route: Route): Tagged[][] {
  return batch.map(({ entities }) => entities[route].map((range) => ({ range, label: 0 })));
}

/** Teacher forcing: the cells of the chosen ground entities, and the partners that each should find. */
export function forcedCells(
  batch: Teaching[],
  rows: Rows,
  direction: Direction,
): { rows: Rows; cells: Cells; grounds: Mention[]; partners: Tagged[][] } {
  const grounds = batch.flatMap(({ grounds }, sentence) =>
    grounds[direction].map((ground) => ({ ...ground, sentence })),
  );
  return { ...cellsOf(rows, grounds), grounds, partners: grounds.map(({ partners }) => partners) };
}

export type SecondStage = (readings: { rows: Rows; cells: Cells; grounds: Mention[] }) => Scored[][];

/**
 * Notes a route's ground entities in `found`. For a direction, it then runs the second stage on them,
 * and adds a link to each partner.
 */
export function followRoute(
  found: Found[],
  rows: Rows,
  route: Route,
  entities: Scored[][],
  secondStage: SecondStage,
): void {
  entities.forEach((spans, sentence) => (found[sentence].ground[route] = spans.map(({ range }) => range)));
  if (!isDirection(route)) return;
  const all = entities.flatMap((spans, sentence) => spans.map(({ range }) => ({ sentence, range })));
  for (const grounds of chunksOf(all, CELLS_AT_ONCE, ({ sentence }) => rows.lengths[sentence])) {
    tf.tidy(() =>
      secondStage({ ...cellsOf(rows, grounds), grounds }).forEach((partners, index) => {
        const { sentence, range: ground } = grounds[index];
        for (const { range, label, score } of partners) {
          const ends = { [roles[route].ground]: ground, [roles[route].partner]: range } as Record<
            'subject' | 'object',
            TokenRange
          >;
          found[sentence].links.push({ ...ends, relation: label, score });
        }
      }),
    );
  }
}

export const nothingFound = (rows: Rows): Found[] => rows.lengths.map(() => ({ links: [], ground: {} }));
