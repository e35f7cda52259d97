import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { roundRows, stepForProducts } from './rounding.ts';

it('rounds to within half a step, so that no two neighbours overflow 16 bits', async () => {
  const weight = fc.integer({ min: -1000, max: 1000 }).map((value) => value / 700);
  const property = fc.property(fc.array(weight, { minLength: 12, maxLength: 12 }), (weights) => {
    const { values, scales } = roundRows(Float32Array.from(weights), 2, stepForProducts);
    weights.forEach((each, index) => {
      const step = scales[Math.floor(index / 6)];
      expect(Math.abs(each - values[index] * step)).toBeLessThanOrEqual(0.501 * step);
      if (index % 2 === 1) expect(255 * Math.abs(values[index - 1] + values[index])).toBeLessThan(2 ** 15);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
