import { join } from 'node:path';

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
    notes: [],
  };
}
