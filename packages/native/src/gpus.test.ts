import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../platform/src/testing/scratch';
import { listGpus } from './gpus';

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
