import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, test } from 'vitest';
import { openCheckpoint } from './open-checkpoint.ts';
import { writeSafetensors } from './safetensors.ts';

const shard = (number) => `model-0000${number}-of-00002.safetensors`;

function sharded(weightMap = { a: shard(1), b: shard(2), c: shard(1) }) {
  const folder = scratchFolder();
  const tensor = (...values) => ({ shape: [values.length], values: () => Float32Array.from(values) });
  writeSafetensors(join(folder, shard(1)), new Map(Object.entries({ a: tensor(1, 2), c: tensor(4) })));
  writeSafetensors(join(folder, shard(2)), new Map(Object.entries({ b: tensor(3) })));
  writeFileSync(join(folder, 'model.safetensors.index.json'), JSON.stringify({ weight_map: weightMap }));
  return openCheckpoint(folder, '');
}

test('reads each weight from the shard that the index names', async () => {
  const { names, read } = await sharded().weights();
  expect(Object.fromEntries(names.map((name) => [name, [...read(name)]]))).toEqual({
    a: [1, 2],
    b: [3],
    c: [4],
  });
  expect(() => read('a', [3])).toThrow('a has the shape [2], but the model needs [3]');
  expect(() => read('d')).toThrow('lists no weight d');
});

test('names a shard that is missing or lies outside the checkpoint', async () => {
  const checkpoint = sharded();
  rmSync(join(checkpoint.name, shard(2)));
  await expect(checkpoint.weights()).rejects.toThrow(`lacks ${shard(2)}`);
  await expect(
    sharded({ a: join('..', checkpoint.name.split('/').at(-1), shard(1)) }).weights(),
  ).rejects.toThrow('lacks ../');
});
