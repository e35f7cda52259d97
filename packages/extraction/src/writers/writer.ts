import type { Example } from '@birte/datasets';
import type { Part } from '../inputs/parts.ts';

/** An output format. None remembers an earlier record, so memory does not grow with the input. */
export interface Writer {
  header: string;
  /** The output for the record at this position, from 1, in pieces of modest size. */
  write(example: Example, position: number, part?: Part): Iterable<string>;
  footer: string;
  /** It can write a long document part by part. */
  takesParts?: boolean;
}
