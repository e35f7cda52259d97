import type { Example, Triple } from '@birte/datasets';
import type { Evidence } from './knowledge-graph.ts';
import { ownCopy } from './own-copy.ts';

const MOST_PASSAGES = 5;
/** A longer passage loses its middle. */
const MOST_CHARACTERS = 1000;
/** How far from a mention the end of its sentence is looked for. A text this short is taken whole. */
const REACH = 300;
const LAST_SENTENCE_END = /^[^]*(?:[.!?]\s+(?=\p{Lu})|[。！？\n]\s*)/u;
const NEXT_SENTENCE_END = /[.!?](?=\s+\p{Lu})|[。！？]|(?=[\r\n])/u;

/** For triples that name no evidence, such as gold ones: the sentences around both mentions. */
function surroundings(text: string, { subject, object }: Triple): { start: number; end: number } {
  const placed = [subject, object].filter(({ start }) => start !== null);
  if (text.length <= REACH || placed.length === 0) return { start: 0, end: text.length };
  const first = Math.min(...placed.map(({ start }) => start!));
  const last = Math.max(...placed.map(({ end }) => end!));
  const from = Math.max(0, first - REACH);
  const opening = LAST_SENTENCE_END.exec(text.slice(from, first + 1))?.[0].length ?? 0;
  const closing = NEXT_SENTENCE_END.exec(text.slice(last, last + REACH));
  return {
    start: Math.min(first, from + opening),
    end: closing ? last + closing.index + closing[0].length : Math.min(text.length, last + REACH),
  };
}

/** Gives a record's triples their evidence. Those of one passage share its string. */
export function evidenceFinder({ text, id }: Example, source?: string): (triple: Triple) => Evidence {
  const passages = new Map<number, string>();
  return (triple) => {
    const { start, end } = triple.evidence ?? surroundings(text, triple);
    const half = MOST_CHARACTERS / 2;
    const passage = passages.getOrInsertComputed(start * (text.length + 1) + end, () =>
      ownCopy(
        end - start > MOST_CHARACTERS
          ? `${text.slice(start, start + half)} … ${text.slice(end - half, end)}`
          : text.slice(start, end),
      ),
    );
    return { text: passage, source, id, start, end, score: triple.score };
  };
}

/** Keeps the best passages, each wording once. Among equals, the earlier stays. */
export function withEvidence(kept: Evidence[], next: Evidence): Evidence[] {
  if (kept.length === 0) return [next];
  const isBetter = ({ score }: Evidence): boolean => (next.score ?? 0) > (score ?? 0);
  const same = kept.find(({ text }) => text === next.text);
  if (same ? !isBetter(same) : kept.length === MOST_PASSAGES && !kept.some(isBetter)) return kept;
  return [...kept.filter((each) => each !== same), next]
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
    .slice(0, MOST_PASSAGES);
}
