// Every model and variant with both kinds of encoder, at a tiny size.
import { planRun, variantNames } from '@birte/ablations';
import { buildModel, lossesOf, modelNames } from '@birte/core';
import { weightsOf } from '@birte/graph';
import { freshWeights, takeValues } from '@birte/tensorflow';
import { finish, modelFolderOf, writeBest } from '../checkpoints.ts';
import { labelWindows, newModel, sampler } from '../index.ts';
import { datasetOf, tinyBert, tinyExamples, typedExamples } from './tiny.ts';

/** Each variant meets plain data on one encoder and typed data on the other, by turns. */
export const datasetFor = (model, variant, _, encoder) =>
  datasetOf(
    (variantNames(model).indexOf(variant) % 2 === 0) === (encoder === 'bert') ? typedExamples : tinyExamples,
  );
const encoders = {
  bilstm: {
    encoder: 'bilstm',
    overrides: {
      'encoder.width': 24,
      'encoder.embedding': 16,
      'encoder.characterFilters': 4,
      'encoder.wordDropout': 0.02,
    },
  },
  bert: { encoder: tinyBert, overrides: { 'network.initialDeviation': null } },
};
export const table = [
  ...modelNames.flatMap((model) => variantNames(model).map((variant) => [model, variant, 'quick'])),
  ['birte', 'full', 'best'],
].flatMap((row) => Object.keys(encoders).map((encoder) => [...row, encoder]));
export const STEPS = 250;

export function planOf(model, variant, profile, encoder, overrides = {}) {
  const small = {
    ...(model !== 'casrel' && { 'network.width': 24 }),
    'encoder.dropout': 0.02,
    'network.dropout': 0.02,
    'train.precision': 'fp32',
    // The base rate of Eq. 9, which a model of token pairs does not divide.
    'train.learningRate': ['tplinker', 'onerel'].includes(model) ? 0.015 : 0.04,
    ...(model !== 'tplinker' && { 'train.relationWeight': 1 }),
    'train.epochs': STEPS,
  };
  return planRun(
    {
      model,
      variant,
      profile,
      encoder: encoders[encoder].encoder,
      overrides: { ...small, ...encoders[encoder].overrides, ...overrides },
    },
    datasetFor(model, variant, profile, encoder),
  );
}

/** Writes a model with random weights. It proposes many triples, of any types and with scores of every size. */
export async function untrainedModel(row, runDir) {
  const { spec, encoderRevision, runId } = await planOf(...row, {
    'network.taggerBias': 1,
    'network.relationBias': 0.5,
    'network.threshold': 0.3,
  });
  const dataset = datasetFor(...row);
  const { model: plain } = await newModel(spec, dataset, encoderRevision);
  const model = buildModel({ ...plain, reading: { ...plain.reading, findsBreaks: row[1] === 'full' } });
  const { windows } = await labelWindows(model, dataset.splits.train);
  const batch = (await sampler(windows, model))(windows, 0);
  const weights = model.parts.flatMap((part) => weightsOf(lossesOf(part), part.feed(batch)));
  const random = freshWeights(1);
  writeBest(
    runDir,
    1,
    new Map(
      weights.map((weight) => [
        weight.name,
        { shape: weight.shape, values: () => takeValues(random(weight)) },
      ]),
    ),
  );
  const signatures = model.relations.map((relation) => [null, relation, null]);
  await finish(runDir, { ...model, signatures }, { runId, epochs: [], bestEpoch: 1, seconds: 0 });
  return modelFolderOf(runDir);
}
