import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Safetensors, writeSafetensors } from './index.ts';

test('reads back whatever it wrote', async () => {
  const file = join(scratchFolder(), 'weights.safetensors');
  const weights = fc.uniqueArray(
    fc.tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.float32Array({ minLength: 1 })),
    { selector: ([name]) => name },
  );
  await fc.assert(
    fc.property(weights, fc.string({ unit: 'grapheme' }), (entries, note) => {
      writeSafetensors(
        file,
        new Map(entries.map(([name, values]) => [name, { shape: [1, values.length], values: () => values }])),
        { note },
      );
      using read = new Safetensors(file);
      expect(read.metadata).toEqual({ note });
      for (const [name, values] of entries)
        expect([...read.read(name, [1, values.length])]).toEqual([...values]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test.each([
  ['F16', [0x3c00, 0xc100, 0x0001, 0x7c00], [1, -2.5, 2 ** -24, Infinity]],
  ['BF16', [0x3f80, 0xc020, 0x3380, 0x7f80], [1, -2.5, 2 ** -24, Infinity]],
])('widens %s', (dtype, bits, expected) => {
  const file = join(scratchFolder(), 'half.safetensors');
  const header = Buffer.from(JSON.stringify({ w: { dtype, shape: [4], data_offsets: [0, 8] } }));
  writeFileSync(
    file,
    Buffer.concat([
      Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
      header,
      Buffer.from(Uint16Array.from(bits).buffer),
    ]),
  );
  expect([...new Safetensors(file).read('w')]).toEqual(expected);
});

test('names the file that is cut short, is something else, or has other weights', () => {
  const file = join(scratchFolder(), 'weights.safetensors');
  writeSafetensors(file, new Map([['w', { shape: [2, 3], values: () => new Float32Array(6) }]]));
  expect(() => new Safetensors(file).read('v')).toThrow(`${file} has no weight v`);
  expect(() => new Safetensors(file).read('w', [3, 2])).toThrow(
    'has the shape [2,3], but the model needs [3,2]',
  );
  writeFileSync(file, readFileSync(file).subarray(0, -1));
  expect(() => new Safetensors(file)).toThrow(`${file} is not a whole safetensors file: it is cut short`);
  writeFileSync(file, 'version https://git-lfs.github.com/spec/v1');
  expect(() => new Safetensors(file)).toThrow('it has no header');
});
