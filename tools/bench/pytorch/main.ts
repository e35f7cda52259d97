// Runs birte and the PyTorch reference in turn on the same work, and prints a Markdown table.
//   nx run tools:bench [--only=webnlg,nyt,casrel,best,fp32,quick,extract,extract-nyt,extract-lone] [--rounds=3]
//     [--steps=10] [--no-plain] [--model=DIR --export=DIR]
// It reads WebNLG, WebNLG* and NYT* from BIRTE_DATA. Extraction needs --model, a whole BiRTE on BERT-base that
// was trained on WebNLG. birte then runs --export, an export of that model, or else the model itself.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readDataset, readExamples } from '@birte/datasets';
import { birteIn, scratchRoot } from '../../scratch-project.ts';
import { extractionRows, type ExtractionWork } from './extraction.ts';
import { type Floor, runReference } from './peer.ts';
import { describeRow, HEADER, type Row } from './row.ts';
import { quickRow, stepRow, type StepWork } from './training.ts';

const { values: flags } = parseArgs({
  allowNegative: true,
  options: {
    only: { type: 'string' },
    rounds: { type: 'string', default: '3' },
    steps: { type: 'string', default: '10' },
    plain: { type: 'boolean', default: true },
    model: { type: 'string' },
    export: { type: 'string' },
  },
});
if (!process.env.BIRTE_DATA) throw new Error('Set BIRTE_DATA to a folder with webnlg-star/ and nyt-star/.');
const [webnlg, nyt] = ['webnlg-star', 'nyt-star'].map((name) => resolve(process.env.BIRTE_DATA!, name));

const scratch = scratchRoot();
// Fills Node's compile cache, which is then not timed.
await birteIn(scratch, ['--version']);
const floor = await runReference<Floor>('floor.py');
const setting = { scratch, floor, rounds: Number(flags.rounds), steps: Number(flags.steps) };
const birte: StepWork = {
  work: 'BiRTE-BERT, WebNLG*, batch 6',
  model: 'birte',
  file: join(webnlg, 'train.json'),
  batch: 6,
  precision: 'auto',
  withPlain: flags.plain,
};

async function extraction(workOf: () => Promise<ExtractionWork>): Promise<Row[]> {
  if (!flags.model) return [];
  const models = { trained: resolve(flags.model), ours: resolve(flags.export ?? flags.model) };
  return extractionRows(models, await workOf(), setting);
}

const works: Record<string, () => Promise<Row | Row[]>> = {
  webnlg: () => stepRow(birte, setting),
  nyt: () =>
    stepRow(
      { ...birte, work: 'BiRTE-BERT, NYT* dev, batch 18', file: join(nyt, 'dev.json'), batch: 18 },
      setting,
    ),
  casrel: () => stepRow({ ...birte, work: 'CasRel-BERT, WebNLG*, batch 6', model: 'casrel' }, setting),
  best: () =>
    stepRow(
      { ...birte, work: '`best`, all 12 layers, WebNLG*, batch 16', model: 'best', batch: 16 },
      setting,
    ),
  // Where the hardware has no bf16, the other rows are fp32 already.
  fp32: async () =>
    floor.gflops.bf16 === null
      ? []
      : stepRow({ ...birte, work: `${birte.work}, fp32`, precision: 'fp32', withPlain: false }, setting),
  quick: () => quickRow(webnlg, setting),
  extract: () =>
    extraction(async () => ({
      work: "WebNLG's test split",
      examples: (await readDataset('webnlg')).splits.test,
      ways: ['command', 'library', 'http', 'http1'],
      isScored: true,
    })),
  'extract-nyt': () =>
    extraction(async () => ({
      work: "NYT*'s dev sentences",
      examples: (await readExamples(join(nyt, 'dev.json'))).slice(0, 300),
      ways: ['library'],
    })),
  'extract-lone': () =>
    extraction(async () => ({
      work: "WebNLG's shortest dev sentences",
      examples: (await readDataset('webnlg')).splits.dev
        .toSorted((a, b) => a.text.length - b.text.length)
        .slice(0, 100),
      ways: ['lone'],
    })),
};

const { gflops, gigabytesPerSecond } = floor;
console.log(
  `${floor.device}: ${gflops.bf16?.toFixed(0) ?? 'no'} GFLOP/s in bf16, ${gflops.fp32.toFixed(0)} in fp32, ${gigabytesPerSecond.update.toFixed(0)} GB/s\n\n${HEADER}`,
);
for (const name of flags.only?.split(',') ?? Object.keys(works)) {
  for (const row of [await works[name]()].flat()) console.log(describeRow(row));
}
