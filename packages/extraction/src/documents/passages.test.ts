import { expect, it } from 'vitest';
import { passagesOf, plainPassagesOf } from './passages.ts';

const alone = (text, subject, object) => ({
  text,
  triples: subject ? [{ subject: { text: subject }, object: { text: object } }] : [],
});

it('reads together the sentences that share a name, refer back or say nothing alone', () => {
  const sentences = [
    alone('Ada was born in Osia.', 'Ada', 'Osia'),
    alone('Osia lies in Kelia.', 'Osia', 'Kelia'),
    alone('Odo founded Orlo.', 'Odo', 'Orlo'),
    alone('Its seat is Dorn.', 'seat', 'Dorn'),
    alone('That was in 1950.'),
  ];
  expect(passagesOf(sentences, 2)).toEqual([
    [0, 1],
    [2, 4],
  ]);
  expect(
    plainPassagesOf(
      sentences.map(({ text }) => text),
      2,
    ),
  ).toBeUndefined();
});

it('overlaps the passages of a long run, so that any two neighbours are in one', () => {
  const texts = Array(6).fill('The firm Orlo grew.');
  expect(plainPassagesOf(texts, 2)).toEqual([
    [0, 2],
    [2, 4],
    [4, 5],
  ]);
  expect(plainPassagesOf(['The firm grew.', 'The town shrank.'], 2)).toBeUndefined();
});
