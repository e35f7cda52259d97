import type { EpochRecord } from '@birte/results';

/** Says where a model whose dev F1 is zero is stuck. `linkCount` is how many training triples aligned. */
export function describeStall({ epoch, dev, devGround }: EpochRecord, linkCount: number): string {
  const stages = Object.entries(devGround).map(
    ([route, { correct, predicted, gold }]) =>
      `${route} finds ${predicted} entities, ${correct} right of ${gold}`,
  );
  return (
    `Dev F1 is 0 after epoch ${epoch}. First stage: ${stages.join('; ')}. Triples: ${dev.predicted} found, none right of ${dev.gold}. ` +
    `The labels did align (${linkCount} training triples), so training is still warming up. If it stays so, raise --epochs or train.learningRate.`
  );
}
