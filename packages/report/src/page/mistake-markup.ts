import type { MatchRule, Triple } from '@birte/datasets';
import { countUngrounded } from '@birte/metrics';
import type { Mistake } from '../error-samples.ts';
import { type Markup, markup } from './markup.ts';

const MOST_CHARACTERS = 800;
const MOST_TRIPLES = 12;

/** Where entities of several kinds overlap, the earlier kind colours the text. */
const kinds = ['missed', 'spurious', 'correct'] as const;

/** The text with its entities marked. A long one is cut to the part around its first mistake. */
function highlighted(mistake: Mistake): Markup {
  const { text } = mistake;
  const spans = kinds.flatMap((kind) =>
    mistake[kind]
      .slice(0, MOST_TRIPLES)
      .flatMap(({ subject, object }) => [subject, object])
      .flatMap(({ start, end }) => (start === null || end === null ? [] : [{ kind, start, end }])),
  );
  const from = Math.max(
    0,
    Math.min((spans[0]?.start ?? 0) - MOST_CHARACTERS / 4, text.length - MOST_CHARACTERS),
  );
  const to = Math.min(text.length, from + MOST_CHARACTERS);
  const inner = spans.flatMap(({ start, end }) => [start, end]).filter((cut) => cut > from && cut < to);
  const cuts = [...new Set([from, ...inner, to])].sort((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((cut, index) => {
    const piece = text.slice(cut, cuts[index + 1]);
    const kind = spans.find(({ start, end }) => start <= cut && cut < end)?.kind;
    return kind ? markup`<mark class="${kind}">${piece}</mark>` : piece;
  });
  return markup`${from > 0 && '… '}${pieces}${to < text.length && ' …'}`;
}

/** Why a gold triple was missed, where the first stage or the data tells. */
function cause(mistake: Mistake, triple: Triple, rule: MatchRule): string {
  if (triple.subject.start === null || triple.object.start === null) return 'entity not in the text';
  return countUngrounded(mistake, [triple], rule) > 0 ? 'ground entity not found' : '';
}

export function mistakeMarkup(mistake: Mistake, rule: MatchRule): Markup {
  const lines = kinds.map((kind) => {
    const more = mistake[kind].length - MOST_TRIPLES;
    const tag = markup`<span class="${kind}">${kind}</span>`;
    const triples = mistake[kind].slice(0, MOST_TRIPLES).map((triple) => {
      const remark = kind === 'missed' ? cause(mistake, triple, rule) : triple.score?.toFixed(2);
      const { subject, relation, object } = triple;
      return markup`<li>${tag}<span>${subject.text} <i>${relation}</i> ${object.text}${
        remark && markup` <small>${remark}</small>`
      }</span></li>`;
    });
    return [triples, more > 0 && markup`<li>${tag}<small>and ${more} more</small></li>`];
  });
  return markup`<article><p><small>${mistake.number}</small> ${highlighted(mistake)}</p><ul>${lines}</ul></article>\n`;
}
