// A model as training finds it: its vocabulary and first weights, from a checkpoint, GloVe or chance.
import { readFile } from 'node:fs/promises';
import type { RunSpec } from '@birte/config';
import { buildModel, type Checkpoint, encoderFamilies, type Model } from '@birte/core';
import type { Dataset } from '@birte/datasets';
import { tf } from '@birte/graph';
import { messageOf, UserError } from '@birte/platform';
import { checkpointFile, readGlove, Safetensors } from '@birte/pretrained';
import { freshWeights, type WeightSource } from '@birte/tensorflow';

function checkpointAt(name: string, revision: string): Checkpoint {
  async function text(file: string): Promise<string | undefined> {
    const path = await checkpointFile(name, revision, file);
    return path === null ? undefined : new TextDecoder().decode(await readFile(path));
  }
  return {
    name,
    text,
    async json(file) {
      const content = await text(file);
      try {
        return content === undefined ? undefined : JSON.parse(content);
      } catch (error) {
        throw new UserError(`${file} of ${name} is not JSON: ${messageOf(error)}.`);
      }
    },
    async weights() {
      const path = await checkpointFile(name, revision, 'model.safetensors');
      if (!path)
        throw new UserError(
          `${name} has no model.safetensors. Load it with transformers and call save_pretrained().`,
        );
      return new Safetensors(path);
    },
  };
}

export async function newModel(
  spec: RunSpec,
  { splits, relations }: Dataset,
  revision: string | null,
): Promise<{ model: Model; weights: WeightSource }> {
  const { vocabulary, shape, pretrained } = await encoderFamilies[spec.encoder.kind].start(spec.encoder, {
    trainingTexts: splits.train.map(({ text }) => text),
    heldOutTexts: [...splits.dev, ...splits.test].map(({ text }) => text),
    checkpoint: (name) => checkpointAt(name, revision!),
    wordVectors: readGlove,
  });
  const fresh = freshWeights(spec.seed);
  const weights: WeightSource = (weight) =>
    (weight.group === 'encoder' &&
      pretrained?.(weight, () => tf.tidy(() => fresh(weight).dataSync<'float32'>()))) ||
    fresh(weight);
  return { model: buildModel({ spec, relations, vocabulary, encoderShape: shape }), weights };
}
