// Takes a few training steps in a process of its own, since a process sees its devices only once.
import { planRun } from '@birte/ablations';
import { readDataset } from '@birte/datasets';
import { messageOf, notice } from '@birte/platform';
import { timeSteps } from '@birte/training';
import type { Trial } from './trial.ts';

const { request, dataset: name, device, steps, sentences } = JSON.parse(process.argv[2]) as Trial;
try {
  const dataset = await readDataset(name);
  if (sentences) dataset.splits.train = sentences.map((index) => dataset.splits.train[index]);
  process.stdout.write(
    JSON.stringify(await timeSteps(await planRun(request, dataset), dataset, device, steps)),
  );
} catch (error) {
  notice(messageOf(error));
  process.exitCode = 1;
}
