import type { Entity } from '@birte/datasets';
import { type Markup, markup } from '@birte/report';

/** A predicted mention, which always has offsets. */
export type Mention = Entity & { start: number; end: number };

/** Steps of the golden angle keep hues apart for any number of types. With no type, it is the first hue. */
export function typeStyle(type: string | undefined, types: string[]): string {
  return `--hue:${Math.round(250 + 137.5 * Math.max(0, types.indexOf(type ?? ''))) % 360}`;
}

export const spanOf = ({ start, end }: Entity): string => `${start}-${end}`;

/** The style writes the type after the name, so that it is not copied with the text. */
export function entityMarkup(entity: Entity, types: string[], content: unknown = entity.text): Markup {
  return markup`<mark style="${typeStyle(entity.type, types)}" data-span="${spanOf(entity)}" data-type="${entity.type}">${content}</mark>`;
}

/** A part of a text with its mentions marked, one inside another too. Of two that cross, the first is marked. */
export function markedText(
  text: string,
  from: number,
  to: number,
  mentions: Mention[],
  types: string[],
): (Markup | string)[] {
  const inside = mentions
    .filter(({ start, end }) => start >= from && end <= to)
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const pieces = [];
  let done = from;
  for (const mention of inside) {
    const { start, end } = mention;
    if (start < done) continue;
    const inner = inside.filter((other) => other.start !== start || other.end !== end);
    pieces.push(
      text.slice(done, start),
      entityMarkup(mention, types, markedText(text, start, end, inner, types)),
    );
    done = end;
  }
  return [...pieces, text.slice(done, to)];
}
