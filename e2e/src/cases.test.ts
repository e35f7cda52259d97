// Inputs that break other extractors, from the training data to the triples that come back.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { birte } from '@birte/cli/testing/birte';
import { loadExtractor, train } from '@birte/library';
import { packageRoot } from '@birte/platform';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { namesIn, ownProject, tinySettings } from './testing/own-project.ts';

const cases = {
  chinese: [
    '白石桥大学位于云港市，由Nova Labs资助。',
    ['白石桥大学', '位于', '云港市'],
    ['Nova Labs', '资助', '白石桥大学'],
  ],
  nested: [
    'Vell City Council met in Dorn.',
    ['Vell City', 'near', 'Dorn'],
    ['Vell City Council', 'metIn', 'Dorn'],
  ],
  astral: ['🎉🎉 Mira Tesk joined Orlo', ['Mira Tesk', 'joined', 'Orlo']],
  punctuated: ["Orlo's founder, Mira Tesk, lives in Vell-on-Sea.", ['Mira Tesk', 'founded', 'Orlo']],
  negative: ['Mira Tesk never heard of Orlo.'],
};
const folded = ['İSTANBUL ΟΔΟΣ leads ﬁ\u200bord Works', ['İSTANBUL ΟΔΟΣ', 'leads', 'ﬁ\u200bord Works']];
const unknown = [
  'İSTANBUL',
  'ΟΔΟΣ',
  'ﬁ',
  '\u200b',
  'İİİ ΟΔΟΣ\u200bﬁ 🎉 joined Orlo',
  'e\u0301 \u0301 \ud83c joined \ufffd',
];
const { folder, writeDataset } = ownProject();

function expectSlices(results) {
  const entities = results.flatMap(({ text, triples }) =>
    triples.flatMap(({ subject, object }) => [subject, object].map((entity) => ({ entity, text }))),
  );
  expect(entities.length).toBeGreaterThan(0);
  expect(entities.filter(({ entity, text }) => text.slice(entity.start, entity.end) !== entity.text)).toEqual(
    [],
  );
}

async function eagerly(modelDir, texts) {
  const extractor = await loadExtractor(modelDir, { threshold: 1e-12 });
  return extractor.extract(texts).finally(extractor.dispose);
}

describe('a BiLSTM with the nested decoder', () => {
  const records = Object.values(cases);
  const unseen = [cases.negative[0], ['Mira Tesk', 'ignores', 'Orlo']];
  let run, extractor;
  beforeAll(async () => {
    const held = [...records.slice(0, -1), unseen];
    const dataset = writeDataset('cases', { train: Array(8).fill(records).flat(), dev: held, test: held });
    run = await train({
      dataset,
      profile: 'quick',
      epochs: 20,
      set: { ...tinySettings, 'network.decoder': 'nested' },
    });
    extractor = await loadExtractor(run.modelDir);
  });
  afterAll(() => extractor?.dispose());

  it.each(Object.entries(cases))('learns the %s sentence', async (_, [text, ...triples]) => {
    const [result] = await extractor.extract([text]);
    expect(namesIn(result).sort()).toEqual(triples.toSorted());
  });

  it('counts offsets in UTF-16 units', async () => {
    const [{ triples }] = await extractor.extract([cases.astral[0]]);
    expect(triples[0].subject).toEqual({ text: 'Mira Tesk', start: 5, end: 14 });
  });

  it('counts as missed a relation that only dev and test have', () => {
    expect(extractor.relations).not.toContain('ignores');
    expect(run.test).toMatchObject({ correct: 6, predicted: 6, gold: 7 });
  });

  it('reads all of 50 kB on one line, and finds each triple once', async () => {
    const [sentence, ...triples] = cases.punctuated;
    const copies = Math.ceil(50_000 / sentence.length);
    const [result] = await extractor.extract([Array(copies).fill(sentence).join(' ')]);
    expectSlices([result]);
    const places = result.triples.map(
      ({ subject, relation, object }) => `${subject.start} ${relation} ${object.start}`,
    );
    expect(new Set(places).size).toBe(places.length);
    const starts = Array.from({ length: copies }, (_, copy) => copy * (sentence.length + 1));
    const wanted = starts.map((start) => `${start + sentence.indexOf(triples[0][0])} founded ${start}`);
    expect(wanted.filter((place) => !places.includes(place))).toEqual([]);
  });

  it('answers empty texts, and no texts', async () => {
    const texts = ['', ' \t', '\n'];
    expect(await extractor.extract(texts)).toEqual(texts.map((text) => ({ text, triples: [] })));
    expect(await extractor.extract([])).toEqual([]);
  });

  it('gives slices of the input for characters that it has never seen', async () => {
    expectSlices(await eagerly(run.modelDir, unknown));
  });

  it('says in the log where an F1 of zero is stuck', async () => {
    const stuck = await train({
      dataset: join(folder, 'cases'),
      profile: 'quick',
      epochs: 1,
      set: { ...tinySettings, 'train.learningRate': 1e-9 },
    });
    const { stdout } = await birte(['logs', stuck.runId]);
    expect(stdout).toMatch(
      /Dev F1 is still 0 after epoch \d+ of \d+\. First stage: s2o finds \d+ entities.*o2s finds.*triples aligned.*warming up/,
    );
  });
});

it('refuses, in place of an F1 of zero, labels that do not align', async () => {
  const records = [['Mira Tesk joined Orlo', ['Tesk Ltd', 'in', 'Dorn']]];
  const dataset = writeDataset('unaligned', { train: records, dev: records, test: records });
  await expect(train({ dataset, profile: 'quick' })).rejects.toThrow('Tesk Ltd');
});

it('gives slices of the input with an uncased BERT, whose case folding changes lengths', async () => {
  const encoder = join(folder, 'uncased');
  cpSync(join(packageRoot, 'packages/training/src/fixtures/tiny-bert'), encoder, { recursive: true });
  for (const file of ['tokenizer.json', 'tokenizer_config.json'].map((name) => join(encoder, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replace(/("(do_)?lower_?case": ?)false/, '$1true'));
  const dataset = writeDataset('folded', { train: Array(32).fill(folded), dev: [folded], test: [folded] });
  const set = {
    'train.batchSize': 2,
    'train.learningRate': 0.05,
    'train.precision': 'fp32',
    'network.dropout': 0,
    'network.initialDeviation': null,
    'encoder.dropout': 0,
  };
  const { modelDir, test } = await train({ dataset, profile: 'quick', encoder, epochs: 15, set });
  expect(JSON.parse(readFileSync(join(modelDir, 'tokenizer.json'), 'utf8')).normalizer.lowercase).toBe(true);
  expect(test).toMatchObject({ correct: 1, predicted: 1 });
  expectSlices(await eagerly(modelDir, [folded[0], ...unknown]));
});
