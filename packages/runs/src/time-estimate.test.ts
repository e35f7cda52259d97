import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { datasetRef, seedsScoring } from '@birte/report/testing/made-up-runs';
import { openResults } from '@birte/results';
import { expect, onTestFinished, test } from 'vitest';
import { timeLeft } from './time-estimate.ts';

const runsOf = (request, count) => seedsScoring(request, datasetRef('webnlg'), Array(count).fill(80));
const taking = (seconds, run) => ({ ...run, result: { ...run.result, seconds } });
const idle = { runId: null, progress: null };
const training = ({ runId }, secondsLeft) => ({ runId, progress: { secondsLeft } });

function storeWith(finished, queued) {
  const store = openResults(join(scratchFolder(), 'home'));
  onTestFinished(() => store.close());
  store.importRuns(finished);
  store.queueRuns(queued);
  return store;
}

test('the time left goes by the same variant, or else the same model, and is shared among the slots', () => {
  const [full, bio] = [runsOf({}, 4), runsOf({ variant: 'BIO' }, 1)];
  const unlike = runsOf({ model: 'casrel' }, 2);
  const store = storeWith(
    [taking(100, full[0]), taking(300, bio[0])],
    [...full.slice(1), ...runsOf({ variant: 's2o' }, 1), ...unlike],
  );
  const workers = [{ slots: [training(full[1], 40)] }, { slots: [idle] }];
  expect(timeLeft(store, workers)).toEqual({ seconds: (40 + 100 + 100 + 200) / 2, untimedRuns: 2 });
  expect(timeLeft(store, [])).toBeNull();
});

test('spare slots do not shorten a run', () => {
  const [done, first, second] = runsOf({}, 3);
  const store = storeWith([taking(100, done)], [first, second]);
  expect(timeLeft(store, [{ slots: [idle, idle, idle, idle] }]).seconds).toBe(100);
  expect(timeLeft(store, [{ slots: [training(first, 90), training(second, 10)] }]).seconds).toBe(90);
});

test('an empty queue has no time left to tell', () => {
  expect(timeLeft(storeWith(runsOf({}, 1), []), [{ slots: [idle] }])).toBeNull();
});
