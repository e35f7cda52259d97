// What a run takes over from the model of `train.from`.
import { join } from 'node:path';
import type { ModelConfig } from '@birte/core';
import type { Dataset } from '@birte/datasets';
import { WEIGHTS_FILE } from '@birte/extraction';
import type { Weight } from '@birte/graph';
import { listOf } from '@birte/platform';
import { Safetensors } from '@birte/pretrained';
import { distinctSignatures, signaturesOf } from './data-facts.ts';

type Labels = Pick<ModelConfig, 'relations' | 'entityTypes' | 'signatures'>;

/** The earlier model's labels keep their places, and the data's new ones follow. Data with no types gives a model with none. */
export function labelsOf({ relations, entityTypes, splits }: Dataset, earlier?: Labels): Labels {
  const joined = (old: string[] = [], now: string[]): string[] => [...new Set([...old, ...now])];
  const isTyped = entityTypes.length > 0;
  return {
    relations: joined(earlier?.relations, relations),
    entityTypes: isTyped ? joined(earlier?.entityTypes, entityTypes) : [],
    signatures: isTyped
      ? distinctSignatures([...(earlier?.signatures ?? []), ...signaturesOf(splits.train)])
      : [],
  };
}

/** How the data's labels differ from the earlier model's. */
export function describeChanges(earlier: Labels, dataset: Dataset): string[] {
  const kinds = { relations: 'relations', entityTypes: 'entity types' } as const;
  return (Object.keys(kinds) as (keyof typeof kinds)[]).flatMap((key) => {
    const [old, now] = [new Set(earlier[key]), new Set(dataset[key])];
    const [added, lacking] = [now.difference(old), old.difference(now)].map((names) => listOf([...names]));
    return [
      ...(added ? [`New ${kinds[key]}: ${added}.`] : []),
      ...(lacking
        ? [
            `The model will forget the ${kinds[key]} that this data lacks: ${lacking}. To keep them, include the earlier labels.`,
          ]
        : []),
    ];
  });
}

/** Gives a weight's earlier values, and `random` ones for its new words and labels. Nothing for a weight that is wholly new. */
export function earlierWeights(
  folder: string,
): (weight: Weight, random: () => Float32Array) => Float32Array | undefined {
  return ({ name, shape, start: { blocks = 1 } }, random) => {
    using file = new Safetensors(join(folder, WEIGHTS_FILE));
    const oldShape = file.shapeOf(name);
    if (!oldShape) return undefined;
    const old = file.read(name);
    if (`${oldShape}` === `${shape}`) return old;
    const values = random();
    const [[oldRows, oldColumns = 1], [rows, columns = 1]] = [oldShape, shape];
    const [oldBlock, block] = [oldRows / blocks, rows / blocks];
    for (let row = 0; row < oldRows; row++)
      values.set(
        old.subarray(row * oldColumns, (row + 1) * oldColumns),
        (Math.floor(row / oldBlock) * block + (row % oldBlock)) * columns,
      );
    return values;
  };
}
