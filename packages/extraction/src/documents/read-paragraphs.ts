// From paragraphs to their triples, in passages of as many sentences as the model was trained on.
import { chunksOf, type Reading } from '@birte/core';
import { countBefore, type Span, type Triple } from '@birte/datasets';
import { GROUP_CHARACTERS } from '../limits.ts';
import {
  type Extraction,
  groundOf,
  type PassageExtraction,
  type PredictOptions,
  type Predictor,
} from '../predictor.ts';
import { factOf, likelyMentions, type Placement } from './mentions.ts';
import { passagesOf, plainPassagesOf, type SentenceRange } from './passages.ts';
import { endsInTitle, sentencesIn } from './sentences.ts';

export interface ReadingOptions extends PredictOptions, Partial<Pick<Reading, 'sentences' | 'language'>> {}

/** A paragraph, and what has been found in it so far. */
class ParagraphReading {
  readonly text: string;
  sentences: Span[];
  /** By the passage's offsets. */
  readonly #found = new Map<string, PassageExtraction>();

  constructor(text: string, sentences: Span[]) {
    this.text = text;
    this.sentences = sentences;
  }

  get singles(): SentenceRange[] {
    return this.sentences.map((_, index) => [index, index]);
  }

  readonly placeOf: Placement = ({ subject, object }) => [
    Math.max(
      0,
      countBefore(this.sentences, ({ start }) => start > Math.min(subject.start!, object.start!)) - 1,
    ),
    countBefore(this.sentences, ({ start }) => start >= Math.max(subject.end!, object.end!)) - 1,
  ];

  spanOf([first, last]: SentenceRange): Span {
    return { start: this.sentences[first].start, end: this.sentences[last].end };
  }

  #keyOf(range: SentenceRange): string {
    const { start, end } = this.spanOf(range);
    return `${start} ${end}`;
  }

  at(range: SentenceRange): PassageExtraction {
    return this.#found.get(this.#keyOf(range))!;
  }

  /** Cuts each sentence, once it has been read, at the spaces where the model saw another text begin. */
  cutAtBreaks(): void {
    this.sentences = this.singles.flatMap((range) => {
      const { start, end } = this.spanOf(range);
      const gaps = this.at(range).breaks.filter(
        (gap) => gap.start < gap.end && !endsInTitle(this.text, gap.start),
      );
      const cuts = [...new Map(gaps.map((gap) => [gap.start, gap])).values()].sort(
        (a, b) => a.start - b.start,
      );
      return [start, ...cuts.map((gap) => gap.end)].map((from, index) => ({
        start: from,
        end: cuts[index]?.start ?? end,
      }));
    });
  }

  /** Reads the passages of all the paragraphs that have not been read yet. Other calls get their turns in between. */
  static async read(
    paragraphs: ParagraphReading[],
    ranges: SentenceRange[][],
    predictor: Predictor,
    options: PredictOptions,
  ): Promise<void> {
    const unread = paragraphs.flatMap((paragraph, index) =>
      ranges[index]
        .filter((range) => !paragraph.at(range))
        .map((range) => ({ paragraph, range, ...paragraph.spanOf(range) })),
    );
    for (const chunk of chunksOf(unread, GROUP_CHARACTERS, ({ start, end }) => end - start)) {
      const passages = chunk.map(({ paragraph: { text, sentences }, range }) => ({
        text,
        sentences: sentences.slice(range[0], range[1] + 1),
      }));
      const extractions = await predictor.predict(passages, options);
      chunk.forEach(({ paragraph, range }, index) =>
        paragraph.#found.set(paragraph.#keyOf(range), extractions[index]),
      );
    }
  }
}

/** Each paragraph is on one line. Each triple gets its evidence. */
export async function readParagraphs(
  texts: string[],
  predictor: Predictor,
  options: ReadingOptions,
): Promise<Extraction[]> {
  const { reading, spec } = predictor.model;
  const { sentences: span = reading.sentences, language = reading.language } = options;
  const paragraphs = await Array.fromAsync(
    texts,
    async (text) => new ParagraphReading(text, await sentencesIn(text, language)),
  );
  const read = (ranges: SentenceRange[][]): Promise<void> =>
    ParagraphReading.read(paragraphs, ranges, predictor, options);

  if (reading.findsBreaks && span === 1) {
    await read(paragraphs.map(({ singles }) => singles));
    for (const paragraph of paragraphs) paragraph.cutAtBreaks();
  }

  const known = paragraphs.map(({ text, sentences, singles }): SentenceRange[] | undefined => {
    if (span === 1 || sentences.length === 0) return singles;
    if (sentences.length <= span) return [[0, sentences.length - 1]];
    return plainPassagesOf(
      sentences.map(({ start, end }) => text.slice(start, end)),
      span,
    );
  });
  await read(paragraphs.map(({ singles }, index) => known[index] ?? singles));
  const passages = paragraphs.map((paragraph, index) => {
    if (known[index]) return known[index];
    const alone = paragraph.sentences.map(({ start, end }, at) => ({
      text: paragraph.text.slice(start, end),
      triples: paragraph.at([at, at]).triples,
    }));
    return passagesOf(alone, span);
  });
  await read(passages);

  // Each fact's pairs of mentions. Where several sentences have one, each is asked alone whether it states the fact.
  const facts = paragraphs.map((paragraph, index) =>
    passages[index].flatMap((range) => {
      const triples = paragraph
        .at(range)
        .triples.filter(
          ({ subject, object }) =>
            reading.selfRelations || subject.start !== object.start || subject.end !== object.end,
        );
      return spec.train.mentions === 'all'
        ? likelyMentions(triples, paragraph.placeOf)
        : triples.map((triple) => [triple]);
    }),
  );
  await read(
    paragraphs.map(({ placeOf }, index) =>
      facts[index].flatMap((pairs) => (pairs.length > 1 ? pairs.map(placeOf) : [])),
    ),
  );

  return paragraphs.map((paragraph, index) => {
    const states = (triple: Triple): boolean =>
      paragraph.at(paragraph.placeOf(triple)).triples.some((alone) => factOf(alone) === factOf(triple));
    const triples = facts[index]
      .flatMap((pairs) => (pairs.length > 1 && pairs.some(states) ? pairs.filter(states) : pairs.slice(0, 1)))
      .map((triple) => ({ ...triple, evidence: paragraph.spanOf(paragraph.placeOf(triple)) }));
    const parts = passages[index].map((range) => paragraph.at(range));
    return {
      ...predictor.merge([{ triples, entities: parts.flatMap(({ entities }) => entities ?? []) }]),
      ground: groundOf(parts),
    };
  });
}
