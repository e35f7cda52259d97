import { countBefore, type Span, type Triple } from '@birte/datasets';
import { plainParagraphs, sentencesIn } from '@birte/extraction';

/** The sentences of a text, as `extract` finds them. */
export async function sentencesOfText(text: string, language: string): Promise<Span[]> {
  const perParagraph = await Array.fromAsync(plainParagraphs(text), async (paragraph) =>
    (await sentencesIn(paragraph.text, language)).map(paragraph.inDocument),
  );
  return perParagraph.flat();
}

/** The sentences that an aligned triple's subject and object start in. */
export function sentencesOfTriple(sentences: Span[], { subject, object }: Triple): number[] {
  return [subject, object].map((entity) =>
    Math.max(0, countBefore(sentences, ({ start }) => start > entity.start!) - 1),
  );
}

/** Whether no sentence would be seen to end between this text and one that follows it. */
export async function isOpenEnded(text: string, language: string): Promise<boolean> {
  const line = text.replace(/\s+/g, ' ').trim();
  return (await sentencesIn(`${line} Name follows`, language)).at(-1)!.start < line.length;
}
