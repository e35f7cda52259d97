// A run that goes on from a trained model has that model's layers.
import { resolveSpec, type RunRequest, variantNames } from '@birte/ablations';
import { valueAt } from '@birte/config';
import { differingKeys, encoderLabel } from '@birte/core';
import { readModelConfig } from '@birte/extraction/model-folder';
import { UserError } from '@birte/platform';
import { findModel } from './find-model.ts';

/** The settings of the encoder and the network that a trained model's weights do not depend on. */
const FREE_KEYS = [
  'encoder.dropout',
  'encoder.wordDropout',
  'network.dropout',
  'network.threshold',
  'network.decoder',
];

/** Fills in what `train.from` decides, and refuses a request for other layers. `dataset` is a dataset's `name`. */
export async function withEarlierModel(request: RunRequest, dataset: string): Promise<RunRequest> {
  const given = request.overrides?.['train.from'];
  if (given == null) return request;
  const folder = await findModel(String(given));
  const { spec: earlier } = readModelConfig(folder);
  // The settings of a variant from a grid file are inherited below, as overrides of the full model.
  const isBuiltIn = variantNames(earlier.model).includes(earlier.variant);
  const own = {
    model: earlier.model,
    variant: isBuiltIn ? earlier.variant : 'full',
    encoder: encoderLabel(earlier),
  };
  const base = { ...request, ...own, profile: request.profile ?? earlier.profile };
  const layerKeys = (asked: RunRequest): string[] =>
    differingKeys(resolveSpec(asked, dataset).spec, earlier).filter((key) => !key.startsWith('train.'));
  const inherited = layerKeys({ ...base, overrides: {} }).map((key) => [key, valueAt(earlier, key)]);
  const filled = {
    ...base,
    overrides: { ...Object.fromEntries(inherited), ...request.overrides, 'train.from': folder },
  };

  const { model = own.model, variant = own.variant, encoder = own.encoder } = request;
  const { spec: asked } = resolveSpec(
    { model, variant, encoder, variantSettings: request.variantSettings },
    dataset,
  );
  const [conflict] = [
    ...(asked.model === own.model ? [] : [`the model ${own.model}`]),
    ...(asked.variant === own.variant ? [] : [`the variant ${own.variant}`]),
    ...(encoderLabel(asked) === own.encoder ? [] : [`the encoder ${own.encoder}`]),
    ...layerKeys(filled).flatMap((key) => (FREE_KEYS.includes(key) ? [] : `${key}=${valueAt(earlier, key)}`)),
  ];
  if (conflict)
    throw new UserError(
      `${given} has ${conflict}, and a run that goes on from it cannot change that. Leave out the flag, or --from.`,
    );
  return filled;
}
