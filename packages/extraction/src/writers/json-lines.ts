import { appendFileSync, closeSync, mkdtempDisposableSync, openSync, readSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shifted } from '../inputs/parts.ts';
import type { Writer } from './writer.ts';

/** The items of a JSON array, which wait on disk in a file that has no name. */
class SpooledArray {
  readonly #descriptor: number;
  #isEmpty = true;

  constructor() {
    using folder = mkdtempDisposableSync(join(tmpdir(), 'birte-'));
    this.#descriptor = openSync(join(folder.path, 'items'), 'a+');
  }

  add(items: unknown[]): void {
    if (items.length === 0) return;
    appendFileSync(this.#descriptor, (this.#isEmpty ? '' : ',') + JSON.stringify(items).slice(1, -1));
    this.#isEmpty = false;
  }

  /** Gives the array once, in pieces. */
  *drain(): Generator<string> {
    const [bytes, decoder] = [Buffer.alloc(1 << 16), new TextDecoder()];
    yield '[';
    for (let at = 0, count; (count = readSync(this.#descriptor, bytes, { position: at })) > 0; at += count)
      yield decoder.decode(bytes.subarray(0, count), { stream: true });
    closeSync(this.#descriptor);
    yield ']';
  }
}

/** A long document is one record too. Its text goes out part by part, and its entities and triples follow. */
export function jsonLinesWriter(): Writer {
  const lists = new Map<'entities' | 'triples', SpooledArray>();
  return {
    header: '',
    *write(example, _, part) {
      if (!part) return yield `${JSON.stringify(example)}\n`;
      const { source, id, text } = example;
      if (part.offset === 0) yield JSON.stringify({ source, id, text: '' }).slice(0, -2);
      yield JSON.stringify(text).slice(1, -1);
      const placed = shifted(example, part.offset);
      for (const key of ['entities', 'triples'] as const)
        if (placed[key]) lists.getOrInsertComputed(key, () => new SpooledArray()).add(placed[key]);
      if (!part.isLast) return;
      yield '"';
      for (const [key, list] of lists) {
        yield `,"${key}":`;
        yield* list.drain();
      }
      lists.clear();
      yield '}\n';
    },
    footer: '',
    takesParts: true,
  };
}
