// Extracted records as the page shows them: each passage beside the triples that it states.
import type { Example, Triple } from '@birte/datasets';
import type { KnowledgeGraph } from '@birte/knowledge-graph';
import { type Markup, markup } from '@birte/report';
import { entityMarkup, markedText, type Mention, spanOf } from './entity-markup.ts';
import { graphMarkup } from './graph-markup.ts';
import { countOf } from './site.ts';

const MOST_PASSAGES = 500;
/** A longer stretch of text with no triple is folded, and of that only so much is shown. */
const [MOST_OPEN_CHARACTERS, MOST_FOLDED_CHARACTERS] = [400, 10_000];

interface Passage {
  record: Example;
  start: number;
  end: number;
  triples: Triple[];
}

/** Each piece of evidence with its triples, and the text between them, in order. */
function passagesOf(record: Example): Passage[] {
  const { text } = record;
  const stated = Map.groupBy(record.triples, ({ evidence }) => `${evidence?.start}-${evidence?.end}`)
    .values()
    .map((triples) => ({ record, start: 0, end: text.length, ...triples[0].evidence, triples }))
    .toArray()
    .sort((a, b) => a.start - b.start || a.end - b.end);
  let done = 0;
  const gapBefore = (end: number): Passage[] => {
    const gap = text.slice(done, end);
    return gap.trim()
      ? [{ record, start: end - gap.trimStart().length, end: done + gap.trimEnd().length, triples: [] }]
      : [];
  };
  const passages = stated.flatMap((passage) => {
    const gap = gapBefore(passage.start);
    done = Math.max(done, passage.end);
    return [...gap, passage];
  });
  return [...passages, ...gapBefore(text.length)];
}

function tripleMarkup({ subject, relation, object, score }: Triple, types: string[]): Markup {
  return markup`<li tabindex="0" data-spans="${spanOf(subject)} ${spanOf(object)}"><span>${entityMarkup(
    subject,
    types,
  )} <i>${relation}</i> ${entityMarkup(object, types)}</span><small>score <b>${score?.toFixed(2)}</b></small></li>`;
}

function passageMarkup({ record, start, end, triples }: Passage, types: string[]): Markup {
  const mentions = [
    ...triples.flatMap(({ subject, object }) => [subject, object]),
    ...(record.entities ?? []),
  ];
  const shownEnd = Math.min(end, start + MOST_FOLDED_CHARACTERS);
  const text = markup`<p dir="auto">${markedText(record.text, start, shownEnd, mentions as Mention[], types)}${shownEnd < end && ' …'}</p>`;
  if (triples.length > 0)
    return markup`<article>${text}<ul>${triples.map((triple) => tripleMarkup(triple, types))}</ul></article>`;
  return markup`<article class="plain">${
    end - start > MOST_OPEN_CHARACTERS
      ? markup`<details><summary>${end - start} characters with no triple</summary>${text}</details>`
      : text
  }</article>`;
}

function headingOf({ source, id }: Example): Markup | false {
  return source !== undefined && markup`<h3>${source}${id !== undefined && `, id ${id}`}</h3>`;
}

export function resultMarkup(records: Example[], graph: KnowledgeGraph, types: string[]): Markup {
  const count = records.reduce((sum, { triples }) => sum + triples.length, 0);
  const passages = records.flatMap(passagesOf);
  const shown = passages
    .slice(0, MOST_PASSAGES)
    .map(
      (passage, index) =>
        markup`${passage.record !== passages[index - 1]?.record && headingOf(passage.record)}${passageMarkup(passage, types)}`,
    );
  const formats = Object.entries({ csv: 'CSV', jsonl: 'JSON Lines', graphml: 'GraphML' });
  const buttons = (verb: string): Markup[] =>
    formats.map(
      ([format, name]) =>
        markup`<button type="button" data-${verb.toLowerCase()}="${format}" aria-label="${verb} as ${name}">${name}</button>`,
    );
  return markup`<div class="tools"><h2>${count > 0 ? countOf(count, 'triple') : 'No triples'}</h2>${
    count > 0 && markup`<a href="#graph">Go to the graph</a>`
  }<div class="copy">Download ${buttons('Download')}</div><div class="copy">Copy ${buttons('Copy')}<span role="status"></span></div></div>${
    count === 0 &&
    markup`<p class="hint">A model finds only the relations that it knows, in text like that which it was trained on. A lower <code>--threshold</code> finds more.</p>`
  }${shown}${
    passages.length > MOST_PASSAGES &&
    markup`<p class="hint">These are the first ${MOST_PASSAGES} of ${passages.length} passages. The downloads have everything.</p>`
  }${count > 0 && graphMarkup(graph, types)}`;
}
