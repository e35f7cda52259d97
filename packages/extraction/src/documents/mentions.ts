// A model that was trained on every mention finds a fact at every pair of its entities' mentions in a
// passage. These choose the pairs that state it.
import type { Triple } from '@birte/datasets';

/** The first and the last sentence that a triple's mentions are in. */
export type Placement = (triple: Triple) => [first: number, last: number];

export const factOf = ({ subject, relation, object }: Triple): string =>
  JSON.stringify([subject.text, relation, object.text]);

/** Each fact once in each sentence that has both its mentions. With no such sentence, once at the nearest mentions. */
export function likelyMentions(triples: Triple[], placeOf: Placement): Triple[][] {
  const reach = (triple: Triple): number => placeOf(triple)[1] - placeOf(triple)[0];
  const ranked = triples.toSorted((a, b) => reach(a) - reach(b) || b.score! - a.score!);
  return [...Map.groupBy(ranked, factOf).values()].map((pairs) => {
    if (reach(pairs[0]) > 0) return [pairs[0]];
    const inOneSentence = Map.groupBy(
      pairs.filter((pair) => reach(pair) === 0),
      (pair) => placeOf(pair)[0],
    );
    return [...inOneSentence.values()].map(([best]) => best);
  });
}
