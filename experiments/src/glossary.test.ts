import { expect, test } from 'vitest';
import { variantMeanings } from './glossary.ts';
import { rowName } from './published/figures.ts';
import { tables } from './tables.ts';

test('the glossary explains just the variants that the tables have', () => {
  const rows = tables.flatMap(({ blocks }) => blocks.flatMap((block) => block.rows));
  expect(new Set(variantMeanings.flatMap((entry) => entry.rows.map(rowName)))).toEqual(
    new Set(rows.filter(({ variant }) => variant !== 'full').map(rowName)),
  );
});
