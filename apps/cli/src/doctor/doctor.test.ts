import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { runTrial } from '@birte/runs';
import { expect, test } from 'vitest';
import { birte } from '../testing/birte.ts';
import { compareTrials } from './gpu-trial.ts';

const finding = ({ stdout }, name) => JSON.parse(stdout).find((each) => each.name === name);

test('loads TensorFlow without a word on stderr', async () => {
  const result = await birte(['doctor', '--json']);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(finding(result, 'TensorFlow')).toMatchObject({
    status: 'ok',
    detail: expect.stringMatching(/^2\.\d+/),
  });
});

test('names a missing compiler and how to get it', async () => {
  const env = { BIRTE_CACHE: scratchFolder(), CXX: 'no-such-compiler' };
  const result = await birte(['doctor', '--json'], { env });
  expect(result.status).toBe(1);
  expect(finding(result, 'A C++ compiler')).toMatchObject({
    status: 'missing',
    detail: expect.stringContaining('apt install g++'),
  });
  expect(await birte(['doctor', '--install'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('apt install g++'),
  });
});

test('a GPU that TensorFlow cannot use fails the trial', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'nvidia-smi'), '#!/bin/sh\necho "0, GPU-0, Stand-in"\n', { mode: 0o755 });
  const result = await birte(['doctor', '--gpu'], {
    env: { PATH: `${folder}:${process.env.PATH}`, BIRTE_TENSORFLOW: 'cpu' },
  });
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining('TensorFlow cannot use it') });
});

test('the trial accepts another rounding, and refuses another computation', async () => {
  const trial = (overrides) =>
    runTrial({
      run: { request: { overrides: { 'encoder.width': 32, ...overrides } }, dataset: 'sample' },
      device: 'cpu',
      steps: 12,
    });
  const [usual, exact, other] = await Promise.all([
    trial({}),
    trial({ 'train.precision': 'fp32' }),
    trial({ 'train.relationWeight': 1 }),
  ]);
  expect(compareTrials('trial', usual, exact).status).toBe('ok');
  expect(compareTrials('trial', other, exact).status).toBe('missing');
});

test.each([
  ['550.54.15', '9.0', 'missing'],
  ['555.42.02', '9.0', 'ok'],
  ['535.104.05', '8.0', 'ok'],
  ['470.82.01', '8.0', 'missing'],
])('driver %s for compute capability %s is %s', async (driver, capability, status) => {
  const folder = scratchFolder();
  const script = `#!/bin/sh\ncase $1 in *driver*) echo "${driver}, ${capability}, Stand-in";; *) echo "0, GPU-0, Stand-in";; esac\n`;
  writeFileSync(join(folder, 'nvidia-smi'), script, { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}`, BIRTE_CACHE: folder };
  expect(finding(await birte(['doctor', '--json'], { env }), 'GPU').status).toBe(status);
});
