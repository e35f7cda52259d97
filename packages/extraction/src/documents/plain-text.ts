import type { Span } from '@birte/datasets';
import { type Paragraph, paragraphOf } from './paragraph.ts';

const LINE_END = String.raw`(?:\r\n|\r(?!\n)|\n)`;
export const BLANK_LINE: RegExp = new RegExp(String.raw`${LINE_END}[^\S\r\n]*${LINE_END}|[\f\u2029]`, 'g');
const LIST_MARKER = /^[ \t]*(?:([-*+•‣◦▪])|\d{1,3}[.)])[ \t]+/gm;

/** A list's items, without their markers. One marker alone may be a dash or a number that a wrap put first. */
function itemsOf(document: string, { start, end }: Span): Span[] {
  const block = document.slice(start, end);
  const markers = [...block.matchAll(LIST_MARKER)];
  const isList =
    markers.length > 1 ||
    (markers[0]?.[1] !== undefined && /^$|:$/.test(block.slice(0, markers[0].index).trim()));
  if (!isList) return [{ start, end }];
  return [0, ...markers.map(({ 0: marker, index }) => index + marker.length)].map((from, item) => ({
    start: start + from,
    end: start + (markers[item]?.index ?? block.length),
  }));
}

/** A blank line ends a paragraph, and so does a list's next item. Any other line end is a space. */
export function plainParagraphs(document: string): Paragraph[] {
  const blocks: Span[] = [];
  let start = 0;
  for (const { 0: gap, index } of document.matchAll(BLANK_LINE)) {
    blocks.push({ start, end: index });
    start = index + gap.length;
  }
  blocks.push({ start, end: document.length });
  return blocks.flatMap((block) => itemsOf(document, block)).map((span) => paragraphOf(document, span));
}
