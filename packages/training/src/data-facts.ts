// What a model records of its training data, beside its weights.
import type { ModelConfig, Reading } from '@birte/core';
import { type Example, isAligned, type Span, type Triple } from '@birte/datasets';
import { franc } from 'franc-min';
import { isOpenEnded, sentencesOfText, sentencesOfTriple } from './sentences.ts';

/** The rest are mostly sentences that were cut by mistake, and reading for them would cost more than it finds. */
const COVERED_TRIPLES = 0.97;
/** More sentences than this do not fit a window. */
const MOST_SENTENCES = 8;
/** With fewer texts that end in no full stop, a model cannot learn how they end. */
const FEWEST_OPEN_ENDED = 30;

/** Franc needs some length to be sure. It has no model of many languages, and then English's rules are a fair start. */
export function languageOf(examples: Example[]): string {
  const step = Math.ceil(examples.length / 40);
  const sample = examples
    .filter((_, index) => index % step === 0)
    .map(({ text }) => text.slice(0, Math.max(50, 2000 / examples.length)));
  const code = franc([...new Set(sample)].join(' '), { minLength: 500 });
  return code === 'und' ? 'en' : new Intl.Locale(code).language;
}

/** The fewest sentences that name both entities. Many datasets label a first mention where a later one is nearer. */
function sentencesSpanned(text: string, sentences: Span[], triple: Triple): number {
  const [atSubject, atObject] = sentencesOfTriple(sentences, triple);
  const names = (at: number, name: string): boolean =>
    at in sentences && text.slice(sentences[at].start, sentences[at].end).includes(name);
  for (let gap = 0; gap < Math.min(Math.abs(atSubject - atObject), MOST_SENTENCES); gap++)
    if (
      [-gap, gap].some(
        (shift) =>
          names(atSubject + shift, triple.object.text) || names(atObject + shift, triple.subject.text),
      )
    )
      return gap + 1;
  return Math.min(Math.abs(atSubject - atObject) + 1, MOST_SENTENCES);
}

/** `joins` says whether training joins open-ended texts. */
export async function readingOf(examples: Example[], joins: boolean): Promise<Reading> {
  const language = languageOf(examples);
  const spans: number[] = [];
  let [selfRelations, openEnded] = [false, 0];
  for (const { text, triples } of examples) {
    const sentences = await sentencesOfText(text, language);
    if (joins && sentences.length > 0 && (await isOpenEnded(text.slice(sentences.at(-1)!.start), language)))
      openEnded++;
    for (const triple of triples.filter(isAligned)) {
      spans.push(sentencesSpanned(text, sentences, triple));
      selfRelations ||=
        triple.subject.start === triple.object.start && triple.subject.end === triple.object.end;
    }
  }
  const sentences = spans.sort((a, b) => a - b)[Math.ceil(COVERED_TRIPLES * spans.length) - 1] ?? 1;
  return {
    sentences,
    language,
    selfRelations,
    findsBreaks: sentences === 1 && openEnded >= FEWEST_OPEN_ENDED,
  };
}

export function distinctSignatures(signatures: ModelConfig['signatures']): ModelConfig['signatures'] {
  return [...new Map(signatures.map((signature) => [JSON.stringify(signature), signature])).values()];
}

export function signaturesOf(examples: Example[]): ModelConfig['signatures'] {
  return distinctSignatures(
    examples.flatMap(({ triples }) =>
      triples.map(
        ({ subject, relation, object }) =>
          [subject.type ?? null, relation, object.type ?? null] as ModelConfig['signatures'][number],
      ),
    ),
  );
}
