import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';

/** Settings under which a BiLSTM learns a few sentences by heart in seconds. */
export const tinySettings = {
  'encoder.width': 32,
  'encoder.embedding': 32,
  'encoder.layers': 1,
  'encoder.dropout': 0,
  'encoder.wordDropout': 0,
  'network.dropout': 0,
  'train.batchSize': 4,
  'train.learningRate': 0.1,
  'train.precision': 'fp32',
};

/** A folder that lasts for the test file, with the home of this process and its children in it. */
export function ownProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'birte test-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const home = join(folder, 'home');
  Object.assign(process.env, {
    BIRTE_HOME: home,
    BIRTE_THREADS: '1',
    BIRTE_TOKEN: '',
    CUDA_VISIBLE_DEVICES: '-1',
    REDIS_URL: '',
  });

  /** Writes synthetic records, each as [text, ...triples], and gives their folder. */
  function writeDataset(name, splits) {
    mkdirSync(join(folder, name));
    for (const [split, records] of Object.entries(splits))
      writeFileSync(
        join(folder, name, `${split}.json`),
        JSON.stringify(records.map(([text, ...triple_list]) => ({ text, triple_list }))),
      );
    return join(folder, name);
  }
  return { folder, home, writeDataset };
}

export const namesIn = ({ triples }) =>
  triples.map(({ subject, relation, object }) => [subject.text, relation, object.text]);

/** Matches the same records with scores that agree to this many digits. */
export const nearly = (records, digits) =>
  JSON.parse(JSON.stringify(records), (key, value) =>
    key === 'score' ? expect.closeTo(value, digits) : value,
  );
