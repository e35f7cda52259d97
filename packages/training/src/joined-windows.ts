// A headline or a dateline has no full stop, so in a paragraph it is read as one sentence with the next. A
// model that has only seen them apart links across the join, and misses entities beside it. So training
// joins such texts, and the model learns to find the break and to link nothing across one that it misses.
import type { LabelledWindow, Model } from '@birte/core';
import type { TokenRange } from '@birte/datasets';
import type { Random } from '@birte/platform';
import { isOpenEnded } from './sentences.ts';

/** How often a step joins a window to another, where no sentence would be seen to end between them. */
const JOIN_RATE = 0.5;

const textOf = ({ window: { text, tokens } }: LabelledWindow): string =>
  text.slice(tokens[0].start, tokens.at(-1)!.end);

function joined(first: LabelledWindow, second: LabelledWindow): LabelledWindow {
  const head = `${first.window.text.slice(0, first.window.tokens.at(-1)!.end)} `;
  const shift = head.length - second.window.tokens[0].start;
  const later = (range: TokenRange): TokenRange => [
    range[0] + first.window.tokens.length,
    range[1] + first.window.tokens.length,
  ];
  return {
    window: {
      text: head + textOf(second),
      tokens: [
        ...first.window.tokens,
        ...second.window.tokens.map(({ start, end, id }) => ({ start: start + shift, end: end + shift, id })),
      ],
      ids: [...first.window.ids.slice(0, -1), ...second.window.ids.slice(1)],
    },
    links: [
      ...first.links,
      ...second.links.map((link) => ({ ...link, subject: later(link.subject), object: later(link.object) })),
    ],
    typed: [...first.typed, ...second.typed.map((span) => ({ ...span, range: later(span.range) }))],
    isPartial: first.isPartial || second.isPartial,
    joinedAt: first.window.tokens.length + 1,
  };
}

/** Gives a function that now and then follows an open-ended window with another, drawn at random. */
export async function windowJoiner(
  windows: LabelledWindow[],
  { spec, reading }: Model,
): Promise<(labelled: LabelledWindow, random: Random) => LabelledWindow> {
  const openEnded = new Set<LabelledWindow>();
  for (const labelled of windows)
    if (await isOpenEnded(textOf(labelled), reading.language)) openEnded.add(labelled);
  return (labelled, random) => {
    if (!openEnded.has(labelled) || !random.chance(JOIN_RATE)) return labelled;
    const other = random.pick(windows);
    return other !== labelled &&
      labelled.window.ids.length + other.window.tokens.length <= spec.encoder.maxTokens
      ? joined(labelled, other)
      : labelled;
  };
}
