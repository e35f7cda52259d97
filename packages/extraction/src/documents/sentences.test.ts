import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sentencesIn } from './sentences.ts';

const cut = async (text, language = 'en') =>
  (await sentencesIn(text, language)).map(({ start, end }) => text.slice(start, end));

it.each([
  ['en', ['Dr. Ada Venn moved to the U.S. in May.', 'Prof. Odo of St. Ives Inc. stayed.', 'Why?']],
  ['en', ['J. R. Tesk met Dr. Who at 3.5 p.m. today.', '"It rained," he said.']],
  [
    'de',
    ['Dr. Müller kam am 3. Mai, z. B. mit dem Zug.', 'Er blieb im 19. Bezirk bis 1990.', 'Dann ging er.'],
  ],
  ['fr', ['M. Dupont habite à Lyon.', 'Il travaille chez Orlo.']],
])('keeps abbreviations inside their sentences (%s)', async (language, sentences) => {
  expect(await cut(sentences.join(' '), language)).toEqual(sentences);
});

it('cuts text that has no spaces', async () => {
  expect(await cut('白石桥大学位于云港市。它很大。', 'zh')).toEqual(['白石桥大学位于云港市。', '它很大。']);
});

it('cuts a long paragraph as it cuts a short one', async () => {
  const sentences = Array.from(
    { length: 1500 },
    (_, index) => `Dr. Ada 🎉 met guest ${index} in the U.S. today.`,
  );
  expect(await cut(sentences.join(' '))).toEqual(sentences);
});

it('gives sentences in order that leave out only spaces', async () => {
  const piece = fc.constantFrom(
    'Ada',
    'left',
    'Dr.',
    'U.S.',
    '.',
    '?',
    '"',
    "''",
    '(',
    ')',
    ' ',
    ' ',
    '🎉',
    '語。',
    '3',
  );
  const property = fc.property(fc.array(piece, { maxLength: 30 }), async (pieces) => {
    const text = pieces.join('');
    expect((await cut(text)).join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
