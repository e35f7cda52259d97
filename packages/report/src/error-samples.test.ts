import { evaluate } from '@birte/metrics';
import { describe, expect, it } from 'vitest';
import { groupRuns } from './configurations.ts';
import { ALL_ERRORS, sampleErrors } from './error-samples.ts';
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
    const { samples, unread } = sampleErrors(configurations, () => predictions, { shown: 40, read: 1500 });
    const taken = [...samples.values()];
    expect(taken.map(({ run, mistakes }) => [run.spec.seed, mistakes.length])).toEqual([
      [1, 40],
      [1, 40],
    ]);
    expect([taken[0].run.spec.variant, unread.size]).toEqual(['full', 1]);
  });

  it('counts every sentence with a mistake, and shows them all on request', () => {
    const right = prediction(
      'Mira founded Orlo',
      [['Mira', 'founded', 'Orlo']],
      [['Mira', 'founded', 'Orlo']],
    );
    const made = [...Array(61).fill({ ...right, triples: [] }), ...Array(39).fill(right)];
    const input = { runs: [madeUpRun({}, sample, evaluate(made, 'exact', []))], predictionsOf: () => made };
    for (const [errors, shown] of Object.entries({ some: 40, all: 61 })) {
      const page = buildReport({ ...input, errors }).files.get('index.html');
      expect(page).toContain('with a mistake: 61 of 100');
      expect(page.match(/<article>/g)).toHaveLength(shown);
    }
  });

  it('takes a later seed where the first was imported', () => {
    const local = configurations[0].runs[1].runId;
    const { samples } = sampleErrors(
      configurations,
      (runId) => (runId === local ? predictions : null),
      ALL_ERRORS,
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
