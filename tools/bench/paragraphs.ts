// Scores a model on a split's texts one at a time, and with five of them, drawn at random, to a paragraph.
// Run it with `node tools/bench/paragraphs.ts MODEL DATASET [dev|test]`.
import { readDataset, type SplitName } from '@birte/datasets';
import { paragraphScores } from '../paragraph-scores.ts';
import { scratchRoot } from '../scratch-project.ts';

const [model, dataset, split = 'test'] = process.argv.slice(2);
const examples = (await readDataset(dataset)).splits[split as SplitName];
for (const [layout, { precision, recall, f1 }] of Object.entries(
  await paragraphScores(model, examples, scratchRoot()),
))
  console.log(
    layout.padEnd(12),
    ...Object.entries({ precision, recall, f1 }).map(
      ([name, score]) => `${name} ${(100 * score).toFixed(1)}`,
    ),
  );
