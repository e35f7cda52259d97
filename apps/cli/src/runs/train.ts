import { cp } from 'node:fs/promises';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { MODEL_FOLDER } from '@birte/extraction/model-folder';
import { type Evaluation, scoresOf } from '@birte/metrics';
import { checkReplaceable, notice, UserError, writeFolder } from '@birte/platform';
import {
  type Advice,
  adviceFor,
  describeDuration,
  describeRun,
  describeSettings,
  expandGrid,
  missingRuns,
  planSingleRun,
  withResults,
  withScores,
} from '@birte/runs';
import { findModel } from '@birte/runs/find-model';
import type { TrainingFlags } from '../commands/run-flags.ts';
import { columns, percent, printResult } from '../output.ts';
import { completeRuns } from './completion.ts';
import { gridOfFlags } from './flag-grid.ts';
import { requireDone } from './summaries.ts';

function adviceRows({ warnings, next }: Advice): string[][] {
  return [
    ...warnings.map((warning) => ['warning', warning]),
    ...next.flatMap(({ step, command }) => [
      ['next', `${step}:`],
      ['', `  ${command}`],
    ]),
  ];
}

/** Where the data has entity types. */
function typedRows({ entities, byMatch: { boundary, strict } }: Evaluation): string[][] {
  if (!entities) return [];
  const f1s = Object.entries({ entities, boundary, strict }).map(
    ([name, counts]) => `${name} F1 ${percent(scoresOf(counts!).f1)}`,
  );
  return [['typed', f1s.join('  ')]];
}

export async function train(flags: TrainingFlags & { again?: boolean; out?: string }): Promise<void> {
  const { out } = flags;
  if (out && flags.discardWeights)
    throw new UserError('--out needs the model, and so does not go with --discard-weights.');
  if (out) checkReplaceable(out, MODEL_FOLDER);
  const configurations = expandGrid({ seed: ['1'], ...gridOfFlags(flags) });
  if (configurations.length > 1 || configurations[0].seeds.length > 1)
    throw new UserError('train does one run. For several, use `birte ablation` or `birte sweep`.');
  const { plan, announce } = await planSingleRun(configurations[0]);

  await withResults(async (store) => {
    if (!flags.again && missingRuns(store, [plan]).length === 0)
      notice('This run has ended before, and is not repeated. --again trains it anew.');
    const runs = await completeRuns(store, [plan], flags, announce);
    if (!requireDone(runs, 1) || process.exitCode) return;
    const run = withScores(runs[0]);
    if (out) {
      const model = await findModel(plan.runId);
      await writeFolder(out, MODEL_FOLDER, (draft) => cp(model, draft, { recursive: true }));
      Object.assign(run, { modelDir: resolve(out), host: hostname() });
    }
    const { test, modelDir, host, seconds } = run;
    if (!test) return;
    const place = host === hostname() ? modelDir : `${modelDir} on ${host}`;
    const advice = await adviceFor(store, plan);
    printResult(flags, { ...run, ...advice }, () =>
      columns([
        ['run', describeRun(plan)],
        ['settings', describeSettings(plan)],
        [
          'test',
          `precision ${percent(test.precision)}  recall ${percent(test.recall)}  F1 ${percent(test.f1)}  (${plan.dataset.match} match)`,
        ],
        ['triples', `${test.correct} correct, ${test.predicted} predicted, ${test.gold} gold`],
        ...typedRows(store.findRun(plan.runId).result!.test),
        ['time', describeDuration(seconds ?? 0)],
        ['model', modelDir ? `${place}` : 'not kept; --again trains it anew'],
        ...(advice ? adviceRows(advice) : []),
      ]),
    );
  });
}
