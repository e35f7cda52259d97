import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { binaryScheme, bioScheme } from './tagging.ts';

const decoding = { threshold: 0.5, decoder: 'nearest' };

/** Spans in order, which may touch but not overlap, between [CLS] and [SEP]. */
const disjointSpans = (labels) =>
  fc.array(fc.tuple(fc.nat(2), fc.nat(3), fc.nat(labels - 1)), { maxLength: 6 }).map((steps) => {
    let next = 1;
    const spans = steps.map(([gap, extra, label]) => ({
      range: [(next += gap), (next += extra + 1) - 1],
      label,
    }));
    return { spans, length: next + 1 };
  });

test.each([
  ['binary', binaryScheme(), 1],
  ['binary with relations', binaryScheme(3), 3],
  ['BIO', bioScheme, 1],
])('%s tags decode to the spans that they writeTargets', async (_, scheme, labels) => {
  await fc.assert(
    fc.property(disjointSpans(labels), ({ spans, length }) => {
      const tags = new Float32Array(length * scheme.width);
      scheme.writeTargets(tags, spans);
      const decoded = scheme.decode(
        tags.map((tag) => 10 * tag - 5),
        decoding,
      );
      expect(
        decoded.map(({ range, label }) => ({ range, label })).sort((a, b) => a.range[0] - b.range[0]),
      ).toEqual(spans);
    }),
    { seed: 1 },
  );
});

test('decoding skips [CLS] and [SEP], and heeds the threshold', () => {
  const logits = Float32Array.of(9, 9, 1, 1, 9, 9);
  expect(binaryScheme().decode(logits, decoding)).toEqual([
    { range: [1, 1], label: 0, score: expect.closeTo(0.731, 3) },
  ]);
  expect(binaryScheme().decode(logits, { ...decoding, threshold: 0.75 })).toEqual([]);
});
