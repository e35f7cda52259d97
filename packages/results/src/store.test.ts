import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { openResults } from './store.ts';
import { madeUpPlan, madeUpResult } from './testing/made-up-runs.ts';

function newStore(home = scratchFolder()) {
  const store = openResults(home);
  onTestFinished(() => store.close());
  return store;
}

const plan = madeUpPlan({ overrides: { 'train.epochs': 2 } });
const done = (correct) => ({ plan, log: 'log', status: 'done', result: madeUpResult(correct) });

test('a recorded run comes back whole', () => {
  const store = newStore();
  store.record(done(3));
  const { predictions, ...result } = madeUpResult(3);
  expect(store.finishedRuns()).toEqual([{ ...plan, status: 'done', error: null, result }]);
  expect(store.predictionsOf(plan.runId)).toEqual(predictions);
  expect(store.summaries()).toMatchObject([
    { variant: 'full', encoder: 'bilstm', overrides: { 'train.epochs': 2 }, test: { correct: 3 } },
  ]);
});

test('a run that is done stays as it is, unless it is replaced on purpose', () => {
  const store = newStore();
  store.record(done(3));
  store.record(done(1));
  store.record({ plan, log: 'late', status: 'failed', error: 'late' });
  store.queueRuns([plan]);
  expect(store.summaries()).toMatchObject([{ status: 'done', error: null, test: { correct: 3 } }]);
  expect(store.logOf(plan.runId)).toBe('log');
  store.record(done(1), { replace: true });
  expect(store.summaries()[0].test.correct).toBe(1);
});

test('a run is found by the start of its id, taken as plain text', () => {
  const store = newStore();
  const plans = Array.from({ length: 17 }, (_, seed) => madeUpPlan({ seed }));
  store.queueRuns(plans);
  expect(store.findRun(plans[3].runId.slice(0, 8).toUpperCase()).spec.seed).toBe(3);
  const shared = plans.map(({ runId }) => runId[0]).find((digit, index, all) => all.indexOf(digit) < index);
  expect(() => store.findRun(shared)).toThrow(/could be/);
  expect(() => store.findRun('%')).toThrow(/no run/);
});

test('a newer database is refused and left untouched', () => {
  const home = scratchFolder();
  const file = join(home, 'results.db');
  new Sqlite(file).exec('PRAGMA user_version = 999').close();
  const before = readFileSync(file);
  expect(() => openResults(home)).toThrow(/version 999, from a newer birte/);
  expect(readFileSync(file)).toEqual(before);
});
