import { join } from 'node:path';
import { buildModel } from '@birte/core';
import { Predictor, readModelConfig, WEIGHTS_FILE } from '@birte/extraction';
import { openOnTensorFlow, takeValues } from '@birte/tensorflow';
import { onTestFinished } from 'vitest';
import { feeder } from '../feeds.ts';

/** Two layers, 16 wide, with random weights and a vocabulary of letters and a few words. */
export const tinyBert = join(import.meta.dirname, '..', 'fixtures', 'tiny-bert');

export function example(text, ...triples) {
  const entity = (name) => ({ text: name, start: text.indexOf(name), end: text.indexOf(name) + name.length });
  return {
    text,
    triples: triples.map(([subject, relation, object]) => ({
      subject: entity(subject),
      relation,
      object: entity(object),
    })),
  };
}

/** ETL-Span cannot give a pair two relations, nor CasRel two subjects different objects in one relation. */
export const tinyExamples = [
  example('Marra Velen was born in Torford .', ['Marra Velen', 'born in', 'Torford']),
  example(
    'Bremouth lies in Kelia , and Ada lives in Osia .',
    ['Bremouth', 'lies in', 'Kelia'],
    ['Ada', 'lives in', 'Osia'],
  ),
  example('Born in Osia , Ada lives in Kelia .', ['Ada', 'born in', 'Osia'], ['Ada', 'lives in', 'Kelia']),
  example('It lies .'),
];

const TYPES = {
  'Marra Velen': 'Person',
  Ada: 'Person',
  Torford: 'Town',
  Bremouth: 'Town',
  Kelia: 'Land',
  Osia: 'Land',
};

/** The same with entity types, and an entity that is in no triple. */
export const typedExamples = [...tinyExamples, example('Torford lies .')].map(({ text, triples }) => {
  const typed = (entity) => ({ ...entity, type: TYPES[entity.text] });
  const mentions = [...text.matchAll(new RegExp(Object.keys(TYPES).join('|'), 'g'))];
  return {
    text,
    entities: mentions.map(({ 0: name, index }) =>
      typed({ text: name, start: index, end: index + name.length }),
    ),
    triples: triples.map((triple) => ({
      ...triple,
      subject: typed(triple.subject),
      object: typed(triple.object),
    })),
  };
});

/** The same examples in every split. */
export function datasetOf(examples) {
  return {
    name: 'tiny',
    label: 'tiny',
    origin: 'user',
    path: null,
    checksum: 'tiny',
    match: 'exact',
    splits: { train: examples, dev: examples, test: examples },
    relations: [
      ...new Set(examples.flatMap(({ triples }) => triples.map(({ relation }) => relation))),
    ].sort(),
    entityTypes: [
      ...new Set(examples.flatMap(({ entities = [] }) => entities.map(({ type }) => type))),
    ].sort(),
    notes: [],
  };
}

/** The predictor of a model folder, on TensorFlow, until the test ends. */
export async function predictorOf(folder) {
  const config = readModelConfig(folder);
  const runtime = await openOnTensorFlow(config.spec, join(folder, WEIGHTS_FILE));
  onTestFinished(() => runtime[Symbol.asyncDispose]());
  return new Predictor(buildModel(config), runtime.compile);
}

/** Takes one step on the samples, and gives its losses. `plan` is the trainer's. */
export function stepOn(trainer, samples, step, rates, plan = {}) {
  trainer.step(feeder(trainer.model, plan)(samples), step, rates);
  return trainer.losses()[0];
}

/** A copy of a trainer's weights, by name. */
export function weightsIn(trainer) {
  using state = trainer.state('weights');
  return new Map([...state].map(([name, { read }]) => [name, takeValues(read())]));
}
