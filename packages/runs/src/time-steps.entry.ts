// Takes a few training steps in a process of its own, since a process sees its devices only once.
import { planRun } from '@birte/ablations';
import { loadDataset, readDataset } from '@birte/datasets';
import { messageOf, notice } from '@birte/platform';
import { timeSteps } from '@birte/training';
import type { Trial } from './trial.ts';

const { run, device, sentences, ...length } = JSON.parse(process.argv[2]) as Trial;
try {
  const dataset = await ('spec' in run ? loadDataset(run.dataset) : readDataset(run.dataset));
  const plan = 'spec' in run ? run : await planRun(run.request, dataset);
  if (sentences) dataset.splits.train = sentences.map((index) => dataset.splits.train[index]);
  process.stdout.write(JSON.stringify(await timeSteps(plan, dataset, device, length)));
} catch (error) {
  notice(messageOf(error));
  process.exitCode = 1;
}
