import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, test } from 'vitest';
import { runChild } from './run-child.ts';

test.for([
  [['compiling'], 'done'],
  [['heartbeat'], 'crashed'],
  [['compiling', 'progress'], 'crashed'],
])('a child that is long silent after %j is %s', async ([types, ending]) => {
  const program = join(scratchFolder(), 'child.js');
  writeFileSync(
    program,
    `for (const type of ${JSON.stringify(types)}) process.send({ type });
    setTimeout(() => process.send({ type: 'ended', ending: { type: 'done' } }, () => process.exit()), 4000);`,
  );
  const options = {
    slot: { device: 'cpu', gpu: null, threads: 1 },
    signal: new AbortController().signal,
    hungAfterMs: 2000,
    program,
  };
  expect(
    await runChild({ plan: { runId: 'run' } }, options, { onMessage() {}, onOutput() {} }),
  ).toMatchObject({ type: ending });
});
