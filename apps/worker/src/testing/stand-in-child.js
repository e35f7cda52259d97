// Stands in for training where there is no GPU. It holds its device, as a file in the home's held/
// folder, until the test removes that file. It has no result to give, so it ends as diverged.
import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

process.on('disconnect', () => process.exit(1));
process.once('message', async ({ plan, home, device }) => {
  const file = `${home}/held/${device} ${process.env.CUDA_VISIBLE_DEVICES} ${plan.spec.seed}`;
  writeFileSync(file, '');
  while (existsSync(file)) await setTimeout(20);
  process.send({ type: 'ended', ending: { type: 'diverged', error: 'A stand-in.' } }, () => process.exit(0));
});
