import type { ModelConfig } from '@birte/core';
import type { Entity, Example, Triple } from '@birte/datasets';

export type Labels = Pick<Example, 'entities' | 'triples'>;

const placeOf = ({ start, end }: Entity): string => `${start} ${end}`;

function mostConfident<Item extends { score?: number }>(
  items: Item[],
  keyOf: (item: Item) => string,
): Map<string, Item> {
  const best = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (item.score! > (best.get(key)?.score ?? -1)) best.set(key, item);
  }
  return best;
}

/**
 * Gives a function that joins what overlapping readings of one text found. Each entity and triple comes once, with
 * its highest score. A triple is dropped if the training data never has its relation between its entities' types.
 */
export function merger({ entityTypes, signatures }: ModelConfig): (parts: Labels[]) => Labels {
  const seen = new Set(signatures.map((signature) => JSON.stringify(signature)));
  const isSeen = ({ subject, relation, object }: Triple): boolean =>
    [subject.type, null].some((from) =>
      [object.type, null].some((to) => seen.has(JSON.stringify([from, relation, to]))),
    );

  return (parts) => {
    const found = mostConfident(
      parts.flatMap(({ triples }) => triples),
      ({ subject, relation, object }) => `${placeOf(subject)} ${placeOf(object)} ${relation}`,
    );
    const triples = [...found.values()].sort(
      (a, b) => a.subject.start! - b.subject.start! || a.object.start! - b.object.start!,
    );
    if (entityTypes.length === 0) return { triples };

    const entities = mostConfident(
      parts.flatMap(({ entities }) => entities ?? []),
      placeOf,
    );
    const typed = (mention: Entity): Entity => ({ ...mention, type: entities.get(placeOf(mention))!.type });
    return {
      entities: [...entities.values()].sort((a, b) => a.start! - b.start! || a.end! - b.end!),
      triples: triples
        .map((triple) => ({ ...triple, subject: typed(triple.subject), object: typed(triple.object) }))
        .filter(isSeen),
    };
  };
}
