import { pickTables, tableRuns } from '@birte/experiments';
import { evaluate } from '@birte/metrics';
import { describe, expect, it } from 'vitest';
import { buildReport } from '../report.ts';
import {
  datasetRef,
  madeUpPredictions,
  madeUpRun,
  prediction,
  seedsScoring,
} from '../testing/made-up-runs.ts';
import { linesOf, valuesOf } from '../testing/read-report.ts';

const webnlg = datasetRef('webnlg-star');
const [ab, cd, ce, fg, fg2] = [
  ['A', 'r', 'B'],
  ['C', 'r', 'D'],
  ['C', 's', 'E'],
  ['F', 'r', 'G'],
  ['F', 's', 'G'],
];

/** A Normal, an SEO and an EPO sentence: five gold triples, of which training has seen the first. */
function tiny(variant, found, grounds) {
  const gold = [[ab], [cd, ce], [fg, fg2]];
  const predictions = ['A B X', 'C D E', 'F G'].map((text, i) =>
    prediction(text, gold[i], found[i], grounds[i]),
  );
  const train = [{ text: 'A B X', triples: predictions[0].gold }];
  return madeUpRun({ profile: 'paper', variant }, webnlg, evaluate(predictions, 'exact', train));
}

describe('tables of tiny predictions', () => {
  const report = buildReport({
    runs: [
      // 2 of 3 predictions are right. Of the 3 misses, C-s-E has its subject, and the two of F have no ground.
      tiny(
        'full',
        [[ab, ['X', 'r', 'B']], [cd], []],
        [
          { s2o: ['A', 'X'], o2s: ['B'] },
          { s2o: ['C'], o2s: ['D'] },
          { s2o: [], o2s: [] },
        ],
      ),
      // 1 of 1 is right. Of the 4 misses, three have no ground.
      tiny('s2o', [[], [cd], []], [{ s2o: [] }, { s2o: ['C'] }, { s2o: [] }]),
    ],
  });

  it('gives Tables 2 and 4', () => {
    const full = { 'BiRTE / Prec.': 66.7, 'BiRTE / Rec.': 40, 'BiRTE / F1': 50 };
    expect(valuesOf(report, 'table-2.csv', { group: 'WebNLG*' })).toEqual(full);
    expect(valuesOf(report, 'table-4.csv')).toEqual({
      ...full,
      ...{ 'BiRTE s2o / Prec.': 100, 'BiRTE s2o / Rec.': 20, 'BiRTE s2o / F1': 33.3 },
    });
    expect(report.files.get('table-4.md')).toContain('| 66.7 † | **40.0** † | **50.0** † | 1 |');
  });

  it('gives Table 3, with no figure for a class that has no sentence', () => {
    expect(Object.values(valuesOf(report, 'table-3.csv'))).toEqual([66.7, 66.7, 0, 66.7, 40, '–', '–', '–']);
  });

  it('gives Table 5', () => {
    // Subjects: 2 of 3 found are among 3 gold. Objects: 2 of 2 among 4. One direction: 1 of 1 among 3.
    expect(valuesOf(report, 'table-5.csv')).toEqual({
      'BiRTE / s2o / Ground F1': 66.7,
      'BiRTE / o2s / Ground F1': 66.7,
      'BiRTE s2o / s2o / Ground F1': 50,
    });
  });

  it('gives Table 6, where the lowest is best', () => {
    expect(valuesOf(report, 'table-6.csv')).toEqual({ 'BiRTE / Share': 66.7, 'BiRTE s2o / Share': 75 });
    expect(linesOf(report, 'table-6.csv', { source: 'measured', best: '1' })).toMatchObject([
      { model: 'BiRTE' },
    ]);
  });

  it('gives F1 on unseen triples and by relation', () => {
    expect(valuesOf(report, 'unseen-triples.csv')['BiRTE / Unseen F1']).toBe(33.3);
    expect(linesOf(report, 'relations.csv', { column: 'F1' })).toMatchObject([
      { relation: 'r', value: '66.6667' },
      { relation: 's', value: '0' },
    ]);
  });
});

describe('cells', () => {
  it('have the mean, deviation and n, and are marked below five seeds', () => {
    const report = buildReport({
      runs: [
        ...seedsScoring({}, webnlg, [80, 81, 82, 83, 84]),
        ...seedsScoring({ variant: 'BIO' }, webnlg, [70, 72]),
      ],
    });
    expect(linesOf(report, 'table-4.csv', { source: 'measured', group: 'WebNLG*', column: 'F1' })).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ model: 'BiRTE', value: '82', sd: '1.58114', n: '5', marks: '' }),
        expect.objectContaining({ model: 'BiRTE BIO', value: '71', sd: '1.41421', n: '2', marks: '†' }),
        expect.objectContaining({ model: 'BiRTE tru', value: '', n: '' }),
      ]),
    );
  });

  it('have an arrow in Table 7 only above the unchanged model', () => {
    const runs = Object.entries({ full: 80, BiDir: 81, SaLr: 80 }).flatMap(([variant, f1]) =>
      seedsScoring({ model: 'casrel', variant }, webnlg, [f1]),
    );
    const lines = linesOf(buildReport({ runs }), 'table-7.csv', { source: 'measured', column: 'F1', n: '1' });
    expect(lines.map(({ model, marks }) => model + marks)).toEqual(['CasRel BiDir↑†', 'CasRel SaLr†']);
  });

  it("average ACE04's folds seed by seed, once all five are there", () => {
    const folds = [1, 2, 3, 4, 5].map((fold) =>
      seedsScoring({ model: 'casrel' }, datasetRef(`ace04-${fold}`), [40 + fold, 50 + fold]),
    );
    const cellOf = (runs) =>
      linesOf(buildReport({ runs }), 'table-casrel.csv', { source: 'measured', group: 'ACE04, partial' }).at(
        -1,
      );
    expect(cellOf(folds.flat())).toMatchObject({ value: '48', n: '2' });
    expect(cellOf(folds.flat().slice(0, -1))).toMatchObject({ value: '43', n: '1' });
    expect(cellOf(folds.slice(1).flat())).toMatchObject({ value: '' });
  });
});

describe("a sweep's runs", () => {
  const test = evaluate(madeUpPredictions(200, 3, ['s2o', 'o2s'], 1), 'exact', []);
  const sweep = (options) =>
    tableRuns(pickTables('2-7'), options).flatMap(({ dataset, request }) =>
      [1, 2, 3, 4, 5].map((seed) => madeUpRun({ ...request, seed }, datasetRef(dataset), test)),
    );
  const gaps = (report, folder) =>
    [2, 3, 4, 5, 6, 7].flatMap((id) =>
      linesOf(report, `${folder}table-${id}.csv`, { source: 'measured', value: '' }),
    );

  it('fill every cell that the paper has', () => {
    const report = buildReport({ runs: sweep({ profile: 'paper' }) });
    const left = new Set(gaps(report, '').map(({ model, encoder, group }) => `${model} ${encoder} ${group}`));
    expect([...left]).toEqual(['CasRel BiLSTM+GloVe NYT', 'CasRel BiLSTM+GloVe WebNLG']);
    expect(report.files.get('table-2.md')).not.toContain('birte sweep');
  });

  it("fill the sample's own tables, and leave the paper's empty with the command that fills them", () => {
    const report = buildReport({ runs: sweep({ profile: 'quick', datasets: ['sample'] }) });
    expect(gaps(report, 'quick-sample/')).toEqual([]);
    expect(linesOf(report, 'quick-sample/table-4.csv', { column: 'F1' })).toHaveLength(11);
    expect(valuesOf(report, 'table-4.csv')).toEqual({});
    expect(report.files.get('table-3.md')).toContain(
      'birte sweep --tables=3 --profile=paper --dataset=nyt-star,webnlg-star',
    );
  });
});

describe('the table of typed scores', () => {
  it('has entity, boundary and strict F1, for data with types alone', () => {
    const mention = (text, start, type) => ({ text, start, end: start + 1, type });
    const [a, b, c] = [mention('A', 0, 'Person'), mention('B', 2, 'Place'), mention('C', 4, 'Place')];
    const mistyped = { ...c, type: 'Person' };
    const links = (...objects) => objects.map((object) => ({ subject: a, relation: 'in', object }));
    const typed = {
      text: 'A B C',
      gold: links(b, c),
      triples: links(b, mistyped),
      goldEntities: [a, b, c],
      entities: [a, b, mistyped],
      ground: {},
    };
    const run = madeUpRun({}, datasetRef('mine', { match: 'strict' }), evaluate([typed], 'strict', []));
    const report = buildReport({
      runs: [run, ...seedsScoring({}, webnlg, [80])],
      predictionsOf: () => [typed],
    });
    expect(valuesOf(report, 'quick-mine/typed-scores.csv')).toEqual({
      'BiRTE / Entity F1': 66.7,
      'BiRTE / Boundary F1': 100,
      'BiRTE / Strict F1': 50,
    });
    expect(report.files.has('typed-scores.csv')).toBe(false);
  });
});
