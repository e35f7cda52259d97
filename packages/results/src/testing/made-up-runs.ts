import { identify, resolveSpec } from '@birte/ablations';
import { RESULTS_VERSION } from '@birte/config';

const dataset = {
  name: 'made-up',
  label: 'made-up',
  origin: 'user',
  path: '/home/someone/made-up',
  checksum: 'c0ffee',
  match: 'exact',
};

export function madeUpPlan(request = {}) {
  const { spec, overrides } = resolveSpec(request, dataset.name);
  const ids = identify(spec, dataset.checksum, null);
  return { ...ids, spec, overrides, dataset, encoderRevision: null, resultsVersion: RESULTS_VERSION };
}

/** A result of the right shape that no model produced. */
export function madeUpResult(correct = 3) {
  const counts = { correct, predicted: 4, gold: 5 };
  const each = (...keys) => Object.fromEntries(keys.map((key) => [key, counts]));
  const dev = { ...counts, precision: correct / 4, recall: correct / 5, f1: (2 * correct) / 9 };
  return {
    epochs: [{ epoch: 1, loss: 0.5, losses: { relation: 0.5 }, dev, devGround: each('s2o'), seconds: 2 }],
    bestEpoch: 1,
    test: {
      match: 'exact',
      byMatch: each('exact', 'partial', 'last-word'),
      byOverlap: each('normal', 'seo', 'epo'),
      byTripleCount: each('1', '2', '3', '4', '5+'),
      byRelation: each('/people/person/place_lived', 'host'),
      unseen: counts,
      ground: each('s2o'),
      groundFailures: { missed: 2, ungrounded: 1 },
    },
    predictions: [{ text: 'A private sentence.', gold: [], triples: [], ground: { s2o: [] } }],
    seconds: 2,
    modelDir: '/home/someone/.birte/runs/model',
    environment: { commit: null, host: 'private-host', device: 'cpu', precision: 'fp32', libraries: {} },
  };
}
