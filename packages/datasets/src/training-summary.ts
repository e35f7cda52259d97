import { UserError } from '@birte/platform';
import { compareSplits, describeAcrossSplits } from './across-splits.ts';
import { describeUnaligned, findUnaligned } from './check.ts';
import { type Dataset, splitNames } from './example.ts';
import type { Decoder } from './pair-spans.ts';
import { measure, profileOf } from './profile.ts';

/** The nested decoder is worth naming if it raises the recall ceiling by this much. */
const NOTABLE_GAIN = 0.01;

/** The short form of `data check`, with the dataset's notes. Refuses data on which F1 could only stay at zero. */
export function summariseForTraining(dataset: Dataset, decoder: Decoder): string[] {
  const { label, splits, relations, entityTypes, notes } = dataset;
  const profiles = splitNames.map((split) => profileOf(measure(splits[split])));
  const [train, dev] = profiles;
  const check = `birte data check ${dataset.path ?? dataset.name}`;
  if (train.triples === 0)
    throw new UserError(`Nothing can be learnt from ${label}: its training split has no triples.`);
  if (train.unaligned === train.triples)
    throw new UserError(
      `Nothing can be learnt from ${label}: none of its ${train.triples} training triples can be aligned to its text. ` +
        `In the first, ${describeUnaligned(splits.train.flatMap(findUnaligned)[0])}. "${check}" lists them all.`,
    );
  if (dev.triples === 0)
    throw new UserError(
      `The dev split of ${label} has no triples, so no epoch could be chosen. Label it, or remove it to have one made.`,
    );

  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const bySplit = (describe: (profile: typeof train) => string | number): string =>
    profiles.map((profile, index) => `${splitNames[index]} ${describe(profile)}`).join(', ');
  const types = entityTypes.length > 0 ? `, ${entityTypes.length} entity types` : '';
  const lines = [
    `${label}: ${relations.length} relations${types}; texts/triples: ${bySplit(({ sentences, triples }) => `${sentences}/${triples}`)}.`,
    ...notes,
  ];
  if (profiles.some(({ unaligned }) => unaligned > 0))
    lines.push(
      `Triples that cannot be aligned to their text: ${bySplit(({ unaligned }) => unaligned)}. "${check}" lists them.`,
    );
  if (profiles.some(({ recallCeiling }) => recallCeiling[decoder] < 1))
    lines.push(
      `Recall ceiling of the ${decoder} decoder: ${bySplit(({ recallCeiling }) => percent(recallCeiling[decoder]))}.`,
    );
  const stuck = [train, dev].findIndex(({ recallCeiling }) => recallCeiling[decoder] === 0);
  if (stuck >= 0) {
    const { unaligned, accentDiffers, insideWord, triples } = profiles[stuck];
    lines.push(
      `No label of the ${splitNames[stuck]} split lies on whole words as it is spelt, so expect F1 to stay at 0. Of its ${triples} ` +
        `triples, ${unaligned} are not in the text, ${accentDiffers} have other accents and ${insideWord} cut a word. "${check}" lists them.`,
    );
  }
  if (train.recallCeiling.nested - train.recallCeiling[decoder] >= NOTABLE_GAIN)
    lines.push(`--set network.decoder=nested raises it to ${percent(train.recallCeiling.nested)} on train.`);
  return [...lines, ...describeAcrossSplits(compareSplits(splits))];
}
