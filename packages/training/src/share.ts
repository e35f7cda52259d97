import type { RunSpec } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import { seededRandom } from '@birte/platform';

/** The dataset with `train.share` of its training texts, in their own order. */
export function withShare(dataset: Dataset, { seed, train: { share } }: RunSpec): Dataset {
  const all = dataset.splits.train;
  const kept = new Set(
    seededRandom(seed, 'share')
      .shuffled(all)
      .slice(0, Math.max(1, Math.round(share * all.length))),
  );
  return { ...dataset, splits: { ...dataset.splits, train: all.filter((example) => kept.has(example)) } };
}
