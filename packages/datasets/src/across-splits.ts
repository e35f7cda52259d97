import { type Example, type SplitName, splitNames } from './example.ts';
import { plainForm } from './mentions.ts';
import { distinctTriples } from './keys.ts';

export interface AcrossSplits {
  /** How many texts of the second split also occur in the first, for the pairs that share any. */
  sharedTexts: { splits: [SplitName, SplitName]; texts: number }[];
  /** Dev and test triples whose relation the training split lacks. They count as missed. */
  unseenRelations: { split: SplitName; triples: number; relations: string[] }[];
}

/** Told of each example behind a count, with the earlier split that has its text or the relation that train lacks. */
type OnFound = (split: SplitName, index: number, found: { alsoIn: SplitName } | { relation: string }) => void;

export function compareSplits(
  splits: Partial<Record<SplitName, Example[]>>,
  onFound?: OnFound,
): AcrossSplits {
  const result: AcrossSplits = { sharedTexts: [], unseenRelations: [] };
  const names = splitNames.filter((name) => splits[name]);
  if (names.length < 2) return result;
  const texts = names.map((name) => splits[name]!.map(({ text }) => plainForm(text)));
  for (let first = 0; first < names.length - 1; first++) {
    const known = new Set(texts[first]);
    for (let second = first + 1; second < names.length; second++) {
      const shared = [...texts[second].keys()].filter((index) => known.has(texts[second][index]));
      for (const index of shared) onFound?.(names[second], index, { alsoIn: names[first] });
      if (shared.length > 0)
        result.sharedTexts.push({ splits: [names[first], names[second]], texts: shared.length });
    }
  }
  if (!splits.train) return result;
  const trained = new Set(splits.train.flatMap(({ triples }) => triples.map(({ relation }) => relation)));
  for (const split of names.slice(1)) {
    const unseen = splits[split]!.flatMap(({ triples }, index) => {
      const relations = [...distinctTriples(triples).values()]
        .map(({ relation }) => relation)
        .filter((relation) => !trained.has(relation));
      for (const relation of relations) onFound?.(split, index, { relation });
      return relations;
    });
    if (unseen.length > 0)
      result.unseenRelations.push({ split, triples: unseen.length, relations: [...new Set(unseen)].sort() });
  }
  return result;
}

export function describeAcrossSplits({ sharedTexts, unseenRelations }: AcrossSplits): string[] {
  const quoted = (names: string[]): string =>
    names
      .slice(0, 5)
      .map((name) => JSON.stringify(name))
      .join(', ') + (names.length > 5 ? ', ...' : '');
  return [
    ...sharedTexts.map(
      ({ splits: [first, second], texts }) => `Texts in ${second} that are also in ${first}: ${texts}.`,
    ),
    ...unseenRelations.map(
      ({ split, triples, relations }) =>
        `Triples in ${split} that count as missed because train lacks their relation: ${triples} (${quoted(relations)}).`,
    ),
  ];
}
