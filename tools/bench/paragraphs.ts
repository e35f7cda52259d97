// Scores a model on a split's texts one at a time, and with five of them to a paragraph, over several random draws.
// Run it with `node tools/bench/paragraphs.ts MODEL DATASET [dev|test] [draws]`.
import { readDataset, type SplitName } from '@birte/datasets';
import { meanAndDeviation } from '@birte/metrics';
import { paragraphScores } from '../paragraph-scores.ts';
import { scratchRoot } from '../scratch-project.ts';

const [model, dataset, split = 'test', draws = '3'] = process.argv.slice(2);
const examples = (await readDataset(dataset)).splits[split as SplitName];
const all = await Array.fromAsync({ length: Number(draws) }, (_, draw) =>
  paragraphScores(model, examples, scratchRoot(), draw + 1),
);
for (const layout of ['alone', 'lines', 'files'] as const) {
  const scores = all.map((draw) => 100 * draw[layout].f1);
  console.log(
    `${layout}: F1 ${meanAndDeviation(scores).mean.toFixed(1)} (${scores.map((f1) => f1.toFixed(1)).join(', ')})`,
  );
}
