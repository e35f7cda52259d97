import type { LabelledWindow } from '@birte/core';
import type { EpochRecord } from '@birte/results';

/**
 * Says where a model is stuck, if dev F1 has been zero for half of the run, and again if it ends so.
 * Until then a zero is normal: a new model expects no entity anywhere.
 */
export function describeStall(
  records: EpochRecord[],
  epochs: number,
  windows: LabelledWindow[],
): string | undefined {
  const { epoch, dev, devGround } = records.at(-1)!;
  const isDue = epoch === epochs || (epoch > 2 && epoch === Math.ceil(epochs / 2));
  if (!isDue || records.some(({ dev }) => dev.f1 > 0)) return undefined;
  const stages = Object.entries(devGround).map(
    ([route, { correct, predicted, gold }]) =>
      `${route} finds ${predicted} entities, ${correct} right of ${gold}`,
  );
  const aligned = windows.reduce((count, { links }) => count + links.length, 0);
  return (
    `Dev F1 is still 0 after epoch ${epoch} of ${epochs}. First stage: ${stages.join('; ')}. Triples: ${dev.predicted} found, none right of ${dev.gold}. ` +
    `${aligned} training triples aligned with their texts, so training is still warming up. Raise --epochs or train.learningRate.`
  );
}
