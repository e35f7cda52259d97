import type { Control } from './controls.ts';
import { find, findAll } from './find.ts';

/** Shows the sentences in which one triple is of the chosen kind and relation, and counts them. */
export function filterErrors(errors: HTMLElement): void {
  const sentences = findAll('article', errors);
  if (sentences.length === 0) return;
  const [kind, relation, words] = findAll<Control>('select, input', errors).map(({ value }) => value);
  const isWanted = ({ dataset }: HTMLElement): boolean =>
    (kind ? dataset.kind === kind : dataset.kind !== 'correct') &&
    (!relation || dataset.relation === relation);
  for (const sentence of sentences) {
    const triples = findAll('li', sentence);
    for (const triple of triples) triple.classList.toggle('aside', !!(kind || relation) && !isWanted(triple));
    sentence.hidden =
      !triples.some(isWanted) || !sentence.textContent.toLowerCase().includes(words.trim().toLowerCase());
  }
  const count = sentences.filter(({ hidden }) => !hidden).length;
  find('.count', errors).textContent = `Sentences that match: ${count} of ${sentences.length}`;
}
