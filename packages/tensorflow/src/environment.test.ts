import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, test } from 'vitest';
import { environmentFor } from './environment.ts';

test("XLA is pointed at the wheel's own toolkit, unless the user names one", () => {
  const folder = join(scratchFolder(), 'my cache');
  const flagsWith = (own) => environmentFor({}, join(folder, 'tensorflow'), 'card', own).XLA_FLAGS;
  expect(flagsWith({})).toBeUndefined();
  mkdirSync(join(folder, 'nvidia', 'cuda_nvcc'), { recursive: true });
  expect(flagsWith({ XLA_FLAGS: '--other' })).toBe(
    `--xla_gpu_cuda_data_dir="${folder}/nvidia/cuda_nvcc" --other`,
  );
  expect(flagsWith({ XLA_FLAGS: '--xla_gpu_cuda_data_dir=/mine' })).toBe('--xla_gpu_cuda_data_dir=/mine');
});

test('other hardware gets another cache of compiled programs', () => {
  const [first, again, other] = ['H100', 'H100', 'A100'].map(
    (card) => environmentFor({}, '/tensorflow', card, {}).TF_XLA_FLAGS,
  );
  expect([again === first, other === first]).toEqual([true, false]);
});
