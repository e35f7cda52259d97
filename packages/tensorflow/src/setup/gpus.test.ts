import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listGpus } from './gpus.ts';
import { chooseLibrary } from './library.ts';

test('an nvidia-smi that fails gives no GPU, and its cause is said once', () => {
  const folder = scratchFolder();
  const cause = 'Failed to initialize NVML: Driver/library version mismatch';
  writeFileSync(join(folder, 'nvidia-smi'), `#!/bin/sh\necho "${cause}"\nexit 18\n`, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => [vi.unstubAllEnvs(), write.mockRestore()]);
  expect([listGpus(), listGpus()]).toEqual([[], []]);
  expect(write.mock.calls).toEqual([[expect.stringContaining(cause)]]);
});

test("on Arm a GPU is neither offered nor fetched for, unless the build is the user's own", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'nvidia-smi'), '#!/bin/sh\necho "0, GPU-0, Stand-in"\n', { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  const arch = vi.spyOn(process, 'arch', 'get').mockReturnValue('arm64');
  onTestFinished(() => [vi.unstubAllEnvs(), arch.mockRestore()]);
  vi.stubEnv('BIRTE_TENSORFLOW', '');
  expect([listGpus(), chooseLibrary().build]).toEqual([[], 'cpu']);
  vi.stubEnv('BIRTE_TENSORFLOW', 'cuda');
  expect(chooseLibrary).toThrow('no CUDA build');
  vi.stubEnv('BIRTE_TENSORFLOW', folder);
  expect(listGpus()).toHaveLength(1);
});
