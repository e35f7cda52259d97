import type { Example } from '@birte/datasets';

/**
 * A text with no triple has no score to judge by: it may state nothing, or the model may have missed what it
 * states. It ranks below the texts with a doubtful prediction, and above those that the model is sure of.
 */
const WITHOUT_TRIPLES = 0.25;

/** From 0 to 1: one minus the lowest score of the text's triples and entities (least confidence). */
export function uncertainty({ text, entities = [], triples }: Example): number {
  if (!text.trim()) return 0;
  const floor = triples.length === 0 ? WITHOUT_TRIPLES : 0;
  return [...entities, ...triples].reduce((most, { score = 1 }) => Math.max(most, 1 - score), floor);
}
