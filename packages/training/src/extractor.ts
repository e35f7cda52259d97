import { join } from 'node:path';
import type { RunSpec } from '@birte/config';
import { buildModel } from '@birte/core';
import type { Example } from '@birte/datasets';
import { UserError } from '@birte/platform';
import { Safetensors } from '@birte/tensor';
import { prepareDevice } from './device.ts';
import { readBlueprint, WEIGHTS_FILE } from './model-folder.ts';
import { Predictor } from './predictor.ts';

export interface ExtractorOptions {
  /** The least probability of an entity's end or a relation. The default is the model's own. */
  threshold?: number;
}

export interface Extractor {
  spec: RunSpec;
  relations: string[];
  /** One result for each text, in order. Texts may be of any length. */
  extract(texts: string[]): Promise<Example[]>;
  dispose(): void;
}

export async function openModel(folder: string): Promise<{ predictor: Predictor; close(): void }> {
  const blueprint = readBlueprint(folder);
  const precision = await prepareDevice(blueprint.spec);
  const predictor = new Predictor(buildModel(blueprint), precision);
  const file = new Safetensors(join(folder, WEIGHTS_FILE));
  predictor.useWeights(({ name, shape }) => file.read(name, shape));
  return {
    predictor,
    close() {
      predictor.dispose();
      file.close();
    },
  };
}

export async function loadExtractor(
  folder: string,
  { threshold }: ExtractorOptions = {},
): Promise<Extractor> {
  if (threshold !== undefined && !(threshold > 0 && threshold < 1))
    throw new UserError(`The threshold must lie between 0 and 1, and ${threshold} does not.`);
  const { predictor, close } = await openModel(folder);
  let isOpen = true;
  return {
    spec: predictor.model.spec,
    relations: predictor.model.relations,
    async extract(texts) {
      if (!isOpen) throw new UserError('This extractor has been disposed. Load the model again.');
      return (await predictor.predict(texts, { threshold })).map(({ text, triples }) => ({ text, triples }));
    },
    dispose() {
      if (isOpen) close();
      isOpen = false;
    },
  };
}
