import { resolveSpec } from '@birte/ablations';
import { expect, test } from 'vitest';
import { isShared, ratesAt } from './rates.ts';

const trainOf = (request) => resolveSpec({ profile: 'paper', ...request }, 'webnlg').spec.train;

test.each([
  [{ variant: 'full' }, 50, 1.5e-4, 3e-5],
  [{ variant: 'FinePipeline' }, 50, 1.5e-4, 3e-5],
  [{ variant: 'OneLr' }, 50, 3e-5, 3e-5],
  [{ variant: 'uif' }, 1, 1.5e-4, 1.5e-4],
  [{ variant: 'uif' }, 100, 1.5e-4, 1.5e-4 / 11],
  [{ variant: 'uif', overrides: { 'train.epochs': 1 } }, 1, 1.5e-4, 3e-5],
  [{ variant: 'tru' }, 12, 1.5e-4, 1.5e-4 / (1 + 110 / 99)],
  [{ variant: 'tru' }, 100, 1.5e-4, 3e-5],
  [{ model: 'casrel' }, 1, 1e-5, 1e-5],
  [{ model: 'casrel', variant: 'SaLr' }, 1, 2e-5, 1e-5],
  [{ model: 'etl-span' }, 1, 1e-3, 1e-3],
])('Eq. 9 for %j in epoch %i', (request, epoch, own, shared) => {
  expect(ratesAt(trainOf(request), epoch, 1, 1000)).toEqual([
    expect.closeTo(own, 12),
    expect.closeTo(shared, 12),
  ]);
});

test('the rate rises over the warm-up, and then falls towards zero', () => {
  const train = trainOf({ overrides: { 'train.warmup': 0.2, 'train.learningRate': 8 } });
  expect([1, 2, 3, 7, 10].map((step) => ratesAt(train, 1, step, 10)[0])).toEqual([4, 8, 8, 4, 1]);
});

test('the released code does not count the projections as shared', () => {
  const shared = (profile) =>
    ['encoder', 'projection', 'task'].filter((group) => isShared(group, trainOf({ profile })));
  expect([shared('paper'), shared('released')]).toEqual([['encoder', 'projection'], ['encoder']]);
});

test("TPLinker's rate falls along a cosine, and starts again every two epochs", () => {
  const { train } = resolveSpec({ model: 'tplinker', profile: 'paper' }, 'webnlg').spec;
  const shares = [1, 11, 21, 31].map((step) => ratesAt(train, Math.ceil(step / 10), step, 1000)[1] / 5e-5);
  expect(shares).toEqual([1, 0.5, 1, 0.5].map((share) => expect.closeTo(share)));
});
