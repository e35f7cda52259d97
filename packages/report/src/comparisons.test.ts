import { evaluate } from '@birte/metrics';
import { describe, expect, it } from 'vitest';
import { buildReport } from './report.ts';
import { datasetRef, madeUpPredictions, madeUpRun, seedsScoring } from './testing/made-up-runs.ts';
import { linesOf } from './testing/read-report.ts';

const full = [88.1, 87.6, 88.4, 87.9, 88.3];
const shifted = (points) => full.map((f1) => f1 + points);

function reportOf(variants) {
  const runs = Object.entries({ full, ...variants }).flatMap(([variant, f1s]) =>
    seedsScoring({ variant }, datasetRef('webnlg'), f1s),
  );
  const report = buildReport({ runs });
  const verdicts = Object.fromEntries(
    linesOf(report, 'verdicts.csv').map(({ claim, value }) => [claim, value]),
  );
  const difference = (comparison) =>
    Object.fromEntries(
      linesOf(report, 'differences.csv', { comparison }).map((line) => [
        `${line.group} ${line.column}`,
        line.value,
      ]),
    );
  return { report, verdicts, difference };
}

describe("the paper's claims", () => {
  // SciPy gives BIO against the full model p = 0.0129585, and the interval -1.70567 to -0.294333.
  const BIO = [86.9, 87.7, 86.2, 87.1, 87.4];

  it('are tested as SciPy tests them', () => {
    const { verdicts, difference } = reportOf({ BIO });
    expect(difference('BiRTE BIO − BiRTE')).toMatchObject({
      'Measured Difference': '-1',
      '95% interval Low': '-1.70567',
      '95% interval High': '-0.294333',
      'p Raw': '0.0129585',
      'p Holm': '0.0129585',
      'Quoted Difference': '-0.2',
    });
    expect(verdicts['1/0 tags beat BIO']).toBe('held');
  });

  it('need more evidence when more comparisons are made', () => {
    const near = shifted(-0.1);
    const { verdicts, difference } = reportOf({ BIO, Linear: near, '2step': near, OneLr: near });
    expect(difference('BiRTE BIO − BiRTE')['p Holm']).toBe('0.0518341');
    expect(verdicts['1/0 tags beat BIO']).toBe('inconclusive');
  });

  it('hold only if all of their comparisons do', () => {
    const { verdicts } = reportOf({
      s2o: shifted(-5),
      o2s: shifted(-4),
      FinePipeline: shifted(-5),
      CoarsePipeline: full,
      Linear: shifted(5),
      OneLr: shifted(-5),
      uif: shifted(-9),
      '2step': [50],
    });
    expect(verdicts).toMatchObject({
      'Two directions beat one': 'held',
      'A shared encoder beats pipelines': 'ruled out (1 of 2)',
      'Biaffine beats linear': 'reversed',
      'The other mapping functions also beat one rate': 'reversed (1 of 2)',
      'The identity is the best mapping function': 'not tested (1 of 2 held)',
      'Two directions beat classifying every pair': 'not tested',
      '1/0 tags beat BIO': '',
    });
  });

  it("are ruled out where the interval excludes the paper's effect, and inconclusive where it does not", () => {
    const claim = 'Two directions beat classifying every pair';
    expect(reportOf({ '2step': shifted(-0.1) }).verdicts[claim]).toBe('ruled out');
    expect(reportOf({ '2step': [80, 92, 85, 90, 88] }).verdicts[claim]).toBe('inconclusive');
  });

  it('allow for the choice of test sentences where the predictions are stored', () => {
    // Every seed of a variant makes the same mistakes, so the seeds alone would show no doubt at all.
    const predictions = Object.fromEntries(
      ['full', 'BIO'].map((variant, seed) => [variant, madeUpPredictions(200, 3, ['s2o'], seed)]),
    );
    const runs = Object.entries(predictions).flatMap(([variant, own]) =>
      [1, 2, 3].map((seed) => madeUpRun({ variant, seed }, datasetRef('webnlg'), evaluate(own, 'exact', []))),
    );
    const predictionsOf = (runId) => predictions[runs.find((run) => run.runId === runId).spec.variant];
    const cellsOf = (input) =>
      Object.fromEntries(
        linesOf(buildReport({ runs, ...input }), 'differences.csv').map(({ column, value }) => [
          column,
          value,
        ]),
      );
    expect(cellsOf({})).toMatchObject({ Over: 'seeds', Claim: 'not tested' });
    const { Over, Low, High } = cellsOf({ predictionsOf });
    expect(Over).toBe('seeds, sentences');
    expect(High - Low).toBeGreaterThan(5);
  });

  it('compare runs with overrides only with their like', () => {
    const overrides = { 'train.epochs': 2 };
    const sample = datasetRef('sample');
    const runs = [
      ...seedsScoring({}, sample, full),
      ...seedsScoring({ overrides }, sample, shifted(-50)),
      ...seedsScoring({ overrides, variant: 'BIO' }, sample, shifted(-40)),
    ];
    const report = buildReport({ runs });
    expect(linesOf(report, 'quick-sample/differences.csv', { column: 'Difference' })).toMatchObject([
      { dataset: 'sample (small BiLSTM, train.epochs=2)', value: '10' },
    ]);
    expect(report.files.get('quick-sample/ablation-effects.svg')).toContain('train.epochs=2');
  });
});
