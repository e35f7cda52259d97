import { evaluate } from '@birte/metrics';
import { describe, expect, it } from 'vitest';
import { groupRuns } from './configurations.ts';
import { sampleErrors, SENTENCES_SHOWN } from './error-samples.ts';
import { buildReport } from './report.ts';
import {
  datasetRef,
  madeUpPredictions,
  madeUpRun,
  prediction,
  seedsScoring,
} from './testing/made-up-runs.ts';

const sample = datasetRef('sample');

describe('the sample of errors', () => {
  const predictions = madeUpPredictions(1000, 3, ['s2o'], 1);
  const configurations = groupRuns(
    ['BIO', 'full', 'tru'].flatMap((variant) => seedsScoring({ variant }, sample, [1, 2])),
  );

  it('reads one seed of each configuration, the unchanged model first, until it has read enough', () => {
    const { samples, unread } = sampleErrors(configurations, () => predictions, 1500);
    const taken = [...samples.values()];
    expect(taken.map(({ run, mistakes }) => [run.spec.seed, mistakes.length])).toEqual([
      [1, SENTENCES_SHOWN],
      [1, SENTENCES_SHOWN],
    ]);
    expect([taken[0].run.spec.variant, unread.size]).toEqual(['full', 1]);
  });

  it('takes a later seed where the first was imported', () => {
    const local = configurations[0].runs[1].runId;
    const { samples } = sampleErrors(
      configurations,
      (runId) => (runId === local ? predictions : null),
      Infinity,
    );
    expect([...samples.values()].map(({ run }) => run.runId)).toEqual([local]);
  });

  it('shows the part of a long text that has the mistake, or on request no text at all', () => {
    const long = [
      prediction(`${'word '.repeat(10_000)}Mira founded Orlo`, [['Mira', 'founded', 'Orlo']], []),
    ];
    const input = { runs: [madeUpRun({}, sample, evaluate(long, 'exact', []))], predictionsOf: () => long };
    const page = buildReport(input).files.get('index.html');
    expect(page).toContain('<mark class="missed">Mira</mark> founded <mark class="missed">Orlo</mark>');
    expect(page.match(/word word word word word /g).length).toBeLessThan(50);
    expect(buildReport({ ...input, errors: 'none' }).files.get('index.html')).not.toContain('Mira');
  });
});
