import { describe, expect, it } from 'vitest';
import { claims } from '../claims.ts';
import { birte, birteLstm, casrel, tables } from '../tables.ts';
import { publishedFigure, publishedRows } from './figures.ts';

const blocks = tables.flatMap((table) => table.blocks);

describe('published figures', () => {
  it.each(blocks)('fit the columns of block $id, and each F1 follows from its P and R', (block) => {
    for (const { name, figures } of publishedRows(block)) {
      expect(figures, name).toHaveLength(block.sets.length);
      for (const set of figures.filter((set) => set.length > 0)) {
        expect(set, name).toHaveLength(block.measures.length);
        if (block.measures[0] !== 'precision') continue;
        const [p, r, f1] = set.map(({ value }) => value);
        // Means over runs stray a little from the formula.
        expect(Math.abs((2 * p * r) / (p + r) - f1), name).toBeLessThan(0.7);
      }
    }
  });

  it('are found by row, with the encoder that the paper used', () => {
    expect(publishedFigure(birte(), { name: 'webnlg', match: 'exact' }, 'f1')).toBe(89.3);
    expect(publishedFigure(birte(), { name: 'nyt10', match: 'partial' }, 'f1')).toBe(76);
    expect(publishedFigure(birte(), { name: 'nyt10', match: 'exact' }, 'f1')).toBe(75.5);
    expect(publishedFigure(birteLstm, { name: 'webnlg', match: 'exact' }, 'f1')).toBe(86.2);
    expect(publishedFigure({ ...birte(), route: 'o2s' }, { name: 'nyt', match: 'exact' }, 'groundF1')).toBe(
      93.9,
    );
    expect(
      publishedFigure({ ...casrel(), encoder: 'bilstm' }, { name: 'nyt', match: 'exact' }, 'f1'),
    ).toBeUndefined();
  });

  it.each(claims)('bear out on NYT* that: $statement', ({ comparisons, measure, better }) => {
    for (const pair of comparisons) {
      const [row, reference] = pair.map((side) =>
        publishedFigure(side, { name: 'nyt-star', match: 'exact' }, measure),
      );
      const gain = measure === 'groundFailures' ? reference - row : row - reference;
      expect(better === 'row' ? gain : -gain).toBeGreaterThan(0);
    }
  });
});
