import type { Entity } from '@birte/datasets';
import type { Labels } from '../merge.ts';
import { type Extraction, groundOf, type Predictor } from '../predictor.ts';
import type { Paragraph } from './paragraph.ts';
import { plainParagraphs } from './plain-text.ts';
import { type ReadingOptions, readParagraphs } from './read-paragraphs.ts';

export interface Document {
  text: string;
  markdown?: boolean;
}

async function paragraphsOf({ text, markdown }: Document): Promise<Paragraph[]> {
  const paragraphs = markdown
    ? (await import('./markdown.ts')).markdownParagraphs(text)
    : plainParagraphs(text);
  return paragraphs.filter(({ text }) => text !== '');
}

/** A paragraph's entities and triples, at their places in the document. */
function inDocument(document: string, paragraph: Paragraph, { entities, triples }: Labels): Labels {
  const place = (entity: Entity): Entity => {
    const { start, end } = paragraph.inDocument({ start: entity.start!, end: entity.end! });
    const slice = document.slice(start, end);
    // The entity is its slice of the document, line breaks and all, unless there is markup inside it.
    return { ...entity, text: slice.replace(/\s+/g, ' ') === entity.text ? slice : entity.text, start, end };
  };
  return {
    entities: entities?.map(place),
    triples: triples.map((triple) => ({
      ...triple,
      subject: place(triple.subject),
      object: place(triple.object),
      evidence: paragraph.inDocument(triple.evidence!),
    })),
  };
}

/** Nothing is linked across paragraphs. Offsets refer to each document as it is. */
export async function readDocuments(
  documents: Document[],
  predictor: Predictor,
  options: ReadingOptions = {},
): Promise<Extraction[]> {
  const perDocument = await Array.fromAsync(documents, paragraphsOf);
  const found = (
    await readParagraphs(
      perDocument.flat().map(({ text }) => text),
      predictor,
      options,
    )
  ).values();
  return perDocument.map((paragraphs, index) => {
    const parts = paragraphs.map(() => found.next().value!);
    const placed = parts.map((part, at) => inDocument(documents[index].text, paragraphs[at], part));
    return {
      ...(predictor.model.entityTypes.length > 0 && {
        entities: placed.flatMap(({ entities }) => entities!),
      }),
      triples: placed.flatMap(({ triples }) => triples),
      ground: groundOf(parts),
    };
  });
}
