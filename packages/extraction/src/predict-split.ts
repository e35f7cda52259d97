import type { Example } from '@birte/datasets';
import type { Prediction } from '@birte/metrics';
import { likelyMentions } from './documents/mentions.ts';
import { readDocuments } from './documents/read-documents.ts';
import type { Extraction, PredictOptions, Predictor } from './predictor.ts';

/** As the papers do: each text is one passage, however many sentences it has. */
async function readWhole(
  texts: { text: string }[],
  predictor: Predictor,
  options: PredictOptions,
): Promise<Extraction[]> {
  const extractions = await predictor.predict(texts, options);
  if (predictor.model.spec.train.mentions !== 'all') return extractions;
  return extractions.map((extraction) => {
    const kept = new Set(likelyMentions(extraction.triples, () => [0, 0]).flat());
    return { ...extraction, triples: extraction.triples.filter((triple) => kept.has(triple)) };
  });
}

/** Sets each example's gold labels beside those predicted. */
export async function predictSplit(
  examples: Example[],
  predictor: Predictor,
  options: PredictOptions = {},
): Promise<Prediction[]> {
  const read = predictor.model.spec.train.paragraphs ? readDocuments : readWhole;
  const extractions = await read(
    examples.map(({ text }) => ({ text })),
    predictor,
    options,
  );
  return examples.map(({ text, triples: gold, entities: goldEntities = [] }, index) => {
    const { entities, triples, ground } = extractions[index];
    return { text, triples, ground, gold, ...(entities && { entities, goldEntities }) };
  });
}
