import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planWindows, splitWords } from './index.ts';

const windowTexts = (text, capacity, tokens = splitWords(text)) =>
  planWindows(text, tokens, capacity).map(([first, last]) =>
    text.slice(tokens[first].start, tokens[last].end),
  );

test('a text that fits is one window, and an empty one has none', () => {
  expect(windowTexts('One. Two.', 4)).toEqual(['One. Two.']);
  expect(windowTexts(' ', 4)).toEqual([]);
});

test('each window repeats the last sentence of the one before', () => {
  expect(windowTexts('A b. C d. E f. G h. I j.', 10)).toEqual(['A b. C d. E f.', 'E f. G h. I j.']);
});

test('a long sentence is cut between words, with overlap', () => {
  const text = 'aa bb cc dd ee ff gg hh';
  const pieces = splitWords(text).flatMap(({ start, end }) => [
    { start, end: start + 1 },
    { start: start + 1, end },
  ]);
  expect(windowTexts(text, 9, pieces)).toEqual(['aa bb cc dd', 'dd ee ff gg', 'gg hh']);
});

test('windows cover every token, in order, and hold whole each sentence that fits', async () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 60 });
  const property = fc.property(lengths, fc.integer({ min: 1, max: 50 }), (sizes, capacity) => {
    const text = sizes.map((size) => `Word${' word'.repeat(size - 1)}.`).join(' ');
    const tokens = splitWords(text);
    const windows = planWindows(text, tokens, capacity);
    expect([windows[0][0], windows.at(-1)[1]]).toEqual([0, tokens.length - 1]);
    const follows = ([first, last], [before, end] = [-1, -1]) =>
      first > before && first <= end + 1 && last > end;
    expect(
      windows.every(
        (window, index) => window[1] - window[0] < capacity && follows(window, windows[index - 1]),
      ),
    ).toBe(true);
    let start = 0;
    for (const size of sizes) {
      if (size < capacity)
        expect(windows.some(([first, last]) => first <= start && last >= start + size)).toBe(true);
      start += size + 1;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.for(['Mira Tesk joined Orlo. ', 'mira tesk joined orlo  ', '白石桥大学位于云港市。'])(
  '50 kB of %j on one line is all read',
  (unit) => {
    const text = unit.repeat(Math.ceil(50_000 / unit.length));
    const tokens = splitWords(text);
    const windows = planWindows(text, tokens, 98);
    expect(windows.at(-1)[1]).toBe(tokens.length - 1);
    expect(windows.slice(1).every(([first], index) => first <= windows[index][1])).toBe(true);
    expect(windows.length).toBeLessThan(tokens.length / 60);
  },
);
