import { planRun } from '@birte/ablations';
import { scoresOf } from '@birte/metrics';
import { expect, it } from 'vitest';
import { adviceOn } from './advice.ts';

const dataset = {
  name: 'mine',
  label: 'mine',
  origin: 'user',
  path: "/data/Ada's labels",
  checksum: 'x',
  match: 'exact',
};
const counts = (correct, predicted, gold) => ({ correct, predicted, gold });

async function advise({ train, devCorrect, byRelation, request = {} }) {
  const all = Object.values(byRelation).reduce((sum, each) =>
    counts(...Object.keys(sum).map((key) => sum[key] + each[key])),
  );
  const epochs = devCorrect.map((correct) => ({ dev: scoresOf(counts(correct, all.gold, all.gold)) }));
  const triples = Object.entries(train).flatMap(([relation, count]) => Array(count).fill({ relation }));
  return adviceOn(
    await planRun(request, dataset),
    { epochs, test: { match: 'exact', byMatch: { exact: all }, byRelation } },
    { splits: { train: [{ triples }] } },
  );
}

it('names rare and missed relations, small splits and a rising score, with the command that trains longer', async () => {
  const { warnings, next } = await advise({
    train: { in: 80, of: 3, by: 19 },
    devCorrect: [0, 5, 10, 15],
    byRelation: { in: counts(15, 20, 22), of: counts(0, 1, 3), by: counts(0, 0, 0) },
    request: { model: 'casrel', overrides: { 'train.batchSize': 4 } },
  });
  expect(warnings).toEqual([
    'Relations with fewer than 20 training triples: of (3), by (19).',
    'Relations with F1 0 on test: of.',
    'The dev split has only 25 triples, so its F1 may be off by 20 points either way.',
    'The test split has only 25 triples, so its F1 may be off by 20 points either way.',
    'Dev F1 was still rising in the last quarter of the 4 epochs.',
  ]);
  expect(next[1].command).toBe(
    `birte train '--dataset=/data/Ada'\\''s labels' --model=casrel --profile=quick --set=train.batchSize=4 --set=train.epochs=8`,
  );
});

it('has no warning where the labels were enough, and one first of all for a model that predicts nothing', async () => {
  const train = { in: 900 };
  expect(
    (await advise({ train, devCorrect: [90, 250, 260, 261], byRelation: { in: counts(260, 290, 300) } }))
      .warnings,
  ).toEqual([]);
  const { warnings, next } = await advise({
    train,
    devCorrect: [0, 0],
    byRelation: { in: counts(0, 0, 300) },
  });
  expect(warnings).toEqual([expect.stringContaining('predicts no triple')]);
  expect(next.map(({ command }) => command.split(' ')[1])).toEqual(['train', 'train']);
});
