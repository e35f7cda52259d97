import type { Entity, MatchRule, Triple } from '@birte/datasets';
import { countUngrounded } from '@birte/metrics';
import type { Mistake } from '../error-samples.ts';
import { sortBy } from '../grouping.ts';
import { type Markup, markup } from './markup.ts';

const MOST_CHARACTERS = 800;
const MOST_TRIPLES = 12;

/** Where entities of several kinds overlap, the earlier kind colours the text. */
const kinds = ['missed', 'spurious', 'correct'] as const;

type Kind = (typeof kinds)[number];

const entitiesOf = (triples: Triple[]): Entity[] =>
  triples.flatMap(({ subject, object }) => [subject, object]);

/** An entity that is in a gold triple and in a predicted one is correct, even if those triples are not. */
function spansOf({ gold, triples, ...mistake }: Mistake): { kind: Kind; start: number; end: number }[] {
  const namesIn = (some: Triple[]): Set<string> => new Set(entitiesOf(some).map(({ text }) => text));
  const correct = namesIn(gold).intersection(namesIn(triples)).union(namesIn(mistake.correct));
  const spans = kinds.flatMap((kind) =>
    entitiesOf(mistake[kind].slice(0, MOST_TRIPLES)).flatMap(({ text, start, end }) =>
      start === null || end === null ? [] : [{ kind: correct.has(text) ? 'correct' : kind, start, end }],
    ),
  );
  return sortBy(spans, ({ kind }) => [kinds.indexOf(kind)]);
}

/** The text with its entities marked. A long one is cut to the part around its first mistake. */
function highlighted(mistake: Mistake): Markup {
  const { text } = mistake;
  const spans = spansOf(mistake);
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

function entityMarkup({ text, type }: Entity): Markup {
  return markup`${text}${type && markup` <small>(${type})</small>`}`;
}

export function mistakeMarkup(mistake: Mistake, rule: MatchRule): Markup {
  const lines = kinds.map((kind) => {
    const line = (relation: string, content: Markup): Markup =>
      markup`<li data-kind="${kind}" data-relation="${relation}"><span class="${kind}">${kind}</span><span>${content}</span></li>`;
    const triples = mistake[kind].slice(0, MOST_TRIPLES).map((triple) => {
      const remark =
        kind === 'missed' ? cause(mistake, triple, rule) : triple.score && `score ${triple.score.toFixed(2)}`;
      const { subject, relation, object } = triple;
      return line(
        relation,
        markup`${entityMarkup(subject)} <i>${relation}</i> ${entityMarkup(object)}${remark && markup` <small>${remark}</small>`}`,
      );
    });
    // The rest is counted by relation, so that the filters still find it.
    const rest = Map.groupBy(mistake[kind].slice(MOST_TRIPLES), ({ relation }) => relation);
    return [
      triples,
      [...rest].map(([relation, { length }]) => line(relation, markup`${length} more of <i>${relation}</i>`)),
    ];
  });
  return markup`<article><p dir="auto"><small>${mistake.number}</small> ${highlighted(mistake)}</p><ul>${lines}</ul></article>\n`;
}
