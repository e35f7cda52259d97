// A paragraph as the model reads it: on one line, with no markup, and with the way back to the document.
import { countBefore, type Span } from '@birte/datasets';

/** A stretch of the document that reads as `text`. */
export interface Replacement extends Span {
  text: string;
}

export interface Paragraph {
  text: string;
  /** Where a stretch of `text` is in the document. */
  inDocument(span: Span): Span;
}

/** `replacements` are in order, and inside `span`. Each run of white space becomes one space. */
export function paragraphOf(document: string, span: Span, replacements: Replacement[] = []): Paragraph {
  const pieces: (Replacement & { at: number })[] = [];
  let [at, isAfterSpace] = [0, true];
  const add = (start: number, end: number, text: string): void => {
    const kept = isAfterSpace && text.startsWith(' ') ? 1 : 0;
    if (text.length === kept) return;
    pieces.push({ start: start + kept, end, text: text.slice(kept), at });
    at += text.length - kept;
    isAfterSpace = text.endsWith(' ');
  };

  let from = span.start;
  for (const replacement of [...replacements, { start: span.end, end: span.end, text: '' }]) {
    const base = from;
    for (const { 0: run, index } of document.slice(from, replacement.start).matchAll(/\s{2,}|[^\S ]/g)) {
      add(from, base + index, document.slice(from, base + index));
      from = base + index + run.length;
      add(base + index, from, ' ');
    }
    add(from, replacement.start, document.slice(from, replacement.start));
    add(replacement.start, replacement.end, replacement.text);
    from = replacement.end;
  }

  /** Where one character came from. Each character of a replacement came from all that it replaced. */
  function originOf(offset: number): Span {
    const { start, end, text, at } = pieces[countBefore(pieces, (piece) => piece.at > offset) - 1];
    return end - start === text.length
      ? { start: start + offset - at, end: start + offset - at + 1 }
      : { start, end };
  }
  return {
    text: pieces.map(({ text }) => text).join(''),
    inDocument: ({ start, end }) => ({ start: originOf(start).start, end: originOf(end - 1).end }),
  };
}
