// Formats with a row for each candidate pair repeat the text. Its rows make one example.
import { faultAt, type Place } from '../place.ts';
import { type Given, MAX_TRIPLES, type Sink, TOO_LARGE } from './format.ts';

export interface PairRows {
  /** `key` tells apart the texts that are spelt alike but are different records. */
  add(row: Given, place: Place, key?: string): void;
  emitAll(sink: Sink): void;
}

export function pairRows(): PairRows {
  const byText = new Map<string, [Given, Place]>();
  return {
    add(row, place, key = '') {
      const [example, first] = byText.getOrInsert(`${key}\0${row.text}`, [row, place]);
      if (example === row) return;
      example.triples.push(...row.triples);
      if (row.predicted) (example.predicted ??= { triples: [] }).triples.push(...row.predicted.triples);
      if (example.triples.length > MAX_TRIPLES) throw faultAt(first, TOO_LARGE);
    },
    emitAll(sink) {
      for (const [example, place] of byText.values()) sink.emit(example, place);
    },
  };
}
