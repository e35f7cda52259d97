import type { NetworkSpec } from '@birte/config';
import { type Dataset, isAligned, recallCeilingOf } from '@birte/datasets';
import type { EpochRecord } from '@birte/results';

/**
 * Says where a model is stuck, if dev F1 has been zero for half of the run, and again if it ends so.
 * Until then a zero is normal: a new model expects no entity anywhere.
 */
export function describeStall(
  records: EpochRecord[],
  epochs: number,
  { splits }: Dataset,
  decoder: NetworkSpec['decoder'],
): string | undefined {
  const { epoch, dev, devGround } = records.at(-1)!;
  const isDue = epoch === epochs || (epoch > 2 && epoch === Math.ceil(epochs / 2));
  if (!isDue || records.some(({ dev }) => dev.f1 > 0)) return undefined;
  const stages = Object.entries(devGround).map(
    ([route, { correct, predicted, gold }]) =>
      `${route} finds ${predicted} entities, ${correct} right of ${gold}`,
  );
  const aligned = splits.train.flatMap(({ triples }) => triples).filter(isAligned).length;
  const cause = [splits.train, splits.dev].some((split) => recallCeilingOf(split, decoder) === 0)
    ? 'The labels do not lie on whole words as they are spelt, so no training can match them. `birte data check` lists them.'
    : `${aligned} training triples aligned with their texts, so training is still warming up. Raise --epochs or train.learningRate.`;
  return (
    `Dev F1 is still 0 after epoch ${epoch} of ${epochs}. First stage: ${stages.join('; ')}. Triples: ${dev.predicted} found, none right of ${dev.gold}. ` +
    cause
  );
}
