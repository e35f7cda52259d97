import { describe, expect, it } from 'vitest';
import { buildReport } from './report.ts';
import { datasetRef, seedsScoring } from './testing/made-up-runs.ts';
import { linesOf, valuesOf } from './testing/read-report.ts';

const webnlg = datasetRef('webnlg');
const f1s = (report, path = 'table-2.csv') => valuesOf(report, path, { column: 'F1' });
const folders = ({ editions }) => editions.map(({ folder, profile, runs }) => [folder, profile, runs]);

/** The same runs as another version would have recorded them. */
const recordedAs = (runs, tag, change) =>
  runs.map((run) => ({ ...run, runId: tag + run.runId, configId: tag + run.configId, ...change(run) }));

describe('editions', () => {
  const runs = [...seedsScoring({}, webnlg, [80, 82]), ...seedsScoring({ profile: 'paper' }, webnlg, [90])];

  it('keep profiles apart, with the fullest at the top unless another is asked for', () => {
    const report = buildReport({ runs });
    expect(folders(report)).toEqual([
      ['', 'quick', 2],
      ['paper', 'paper', 1],
    ]);
    expect([f1s(report), f1s(report, 'paper/table-2.csv')]).toEqual([
      { 'BiRTE / F1': 81 },
      { 'BiRTE / F1': 90 },
    ]);
    expect(folders(buildReport({ runs, profile: 'paper' }))).toEqual([
      ['', 'paper', 1],
      ['quick', 'quick', 2],
    ]);
  });

  it("put the paper's BERT row under ours only where ours is a BERT", () => {
    const report = buildReport({ runs });
    const firstRows = (path) =>
      linesOf(report, path, { group: 'WebNLG', column: 'F1' })
        .slice(0, 2)
        .map((line) => `${line.model}, ${line.encoder}, ${line.source}`);
    expect(firstRows('paper/table-4.csv')).toEqual(['BiRTE, BERT, measured', 'BiRTE, BERT, quoted']);
    expect(firstRows('table-4.csv')).toEqual([
      'BiRTE, small BiLSTM, measured',
      'BiRTE s2o, small BiLSTM, measured',
    ]);
  });

  it('give the same files whatever the order of the runs, and count a repeated run once', () => {
    expect(buildReport({ runs: [...runs, ...runs].reverse() }).files).toEqual(buildReport({ runs }).files);
  });

  it('give overrides and other encoders rows of their own', () => {
    const more = [
      ...seedsScoring({ overrides: { 'train.epochs': 2 } }, webnlg, [10]),
      ...seedsScoring({ encoder: 'some/checkpoint' }, webnlg, [95]),
    ];
    expect(
      linesOf(buildReport({ runs: [...runs, ...more] }), 'table-4.csv', { column: 'F1' }).filter(
        ({ n }) => n,
      ),
    ).toMatchObject([
      { model: 'BiRTE', encoder: 'small BiLSTM', value: '81' },
      { model: 'BiRTE', encoder: 'some/checkpoint', value: '95' },
      { model: 'BiRTE [train.epochs=2]', encoder: 'small BiLSTM', value: '10' },
    ]);
  });

  it("keep other data out of a benchmark's column, even under its name", () => {
    const others = [
      ...seedsScoring({}, datasetRef('webnlg', { checksum: 'other' }), [10]),
      ...seedsScoring({}, datasetRef('webnlg', { checksum: 'mine', origin: 'user' }), [20, 20, 20]),
    ];
    const report = buildReport({ runs: [...runs.slice(0, 2), ...others] });
    const values = report.editions.map(({ folder }) => f1s(report, `${folder && `${folder}/`}table-2.csv`));
    expect(values.map((value) => value['BiRTE / F1'])).toEqual([81, 10, 20]);
  });
});

describe('configurations that compete for a cell', () => {
  const current = seedsScoring({}, webnlg, [80]);
  const five = seedsScoring({}, webnlg, [60, 60, 60, 60, 60]);
  const dated = {
    'results version 0': recordedAs(five, 'a', () => ({ resultsVersion: 0 })),
    'train.epochs was 999': recordedAs(five, 'b', ({ spec }) => ({
      spec: { ...spec, train: { ...spec.train, epochs: 999 } },
    })),
  };

  it.each(Object.entries(dated))('are never mixed: %s', (reason, old) => {
    const report = buildReport({ runs: [...old, ...current] });
    expect(f1s(report)).toEqual({ 'BiRTE / F1': 80 });
    expect(linesOf(report, 'configurations.csv', { column: 'Remarks' }).map(({ value }) => value)).toEqual([
      '',
      `set aside; ${reason}`,
    ]);
  });

  it.each(Object.entries(dated))(
    'are shown alone with a mark, and compared with nothing newer: %s',
    (_, old) => {
      const report = buildReport({ runs: [...old, ...seedsScoring({ variant: 'BIO' }, webnlg, [70, 71])] });
      expect(linesOf(report, 'table-2.csv', { column: 'F1', n: '5' })).toMatchObject([
        { value: '60', marks: '‡' },
      ]);
      expect(report.files.has('differences.csv')).toBe(false);
    },
  );

  it('say when a seed diverged, and ignore runs that have not ended', () => {
    const [first, second, third] = five;
    const runs = [
      first,
      { ...second, status: 'diverged', result: null },
      { ...third, status: 'queued', result: null },
    ];
    expect(linesOf(buildReport({ runs }), 'configurations.csv')).toMatchObject([
      { value: '60', n: '1', marks: '†§' },
      { value: '1' },
      { value: 'seed 2 diverged' },
    ]);
  });
});

describe('a run from another branch', () => {
  const ours = seedsScoring({}, webnlg, [80]);
  const theirs = (change, overrides = {}) =>
    recordedAs(seedsScoring({}, webnlg, [70]), 'x', ({ spec }) => ({
      spec: { ...spec, ...change(spec) },
      overrides,
    }));
  const withSetting = (section, settings) => (spec) => ({ [section]: { ...spec[section], ...settings } });

  it.each([
    ['BiRTE Gated', 'unknown variant Gated', theirs(() => ({ variant: 'Gated' }))],
    ['constructor', 'unknown model constructor', theirs(() => ({ model: 'constructor' }))],
    ['BIRTE', 'unknown model BIRTE', theirs(() => ({ model: 'BIRTE' }))],
    [
      'BiRTE [train.mixup=2]',
      'train.mixup was 2',
      theirs(withSetting('train', { mixup: 2 }), { 'train.mixup': 2 }),
    ],
    [
      'BiRTE [network.tagging=bioes]',
      'overrides that this version refuses',
      theirs(withSetting('network', { tagging: 'bioes' }), { 'network.tagging': 'bioes' }),
    ],
  ])('is shown as %s', (name, remark, runs) => {
    const report = buildReport({ runs: [...ours, ...runs] });
    expect(f1s(report)).toEqual({ 'BiRTE / F1': 80, [`${name} / F1`]: 70 });
    expect(valuesOf(report, 'table-4.csv', { model: 'BiRTE Gated' })).toEqual(
      name === 'BiRTE Gated' ? expect.objectContaining({ 'BiRTE Gated / F1': 70 }) : {},
    );
    expect(linesOf(report, 'configurations.csv', { model: name })).toMatchObject([
      { marks: '†‡' },
      {},
      { value: remark },
    ]);
  });

  it('is shown under the name of its encoder', () => {
    const report = buildReport({ runs: [...ours, ...theirs(withSetting('encoder', { kind: 'mamba' }))] });
    expect(valuesOf(report, 'table-4.csv', { encoder: 'mamba', column: 'F1' })).toEqual({ 'BiRTE / F1': 70 });
  });

  it.each([
    ['future', /^future$/],
    ['../Quick', /^quick-[\da-f]{8}$/],
  ])('gets a folder for its profile %s', (profile, folder) => {
    const report = buildReport({ runs: [...ours, ...theirs(() => ({ profile }))] });
    expect(folders(report)).toEqual([
      ['', 'quick', 1],
      [expect.stringMatching(folder), profile, 1],
    ]);
    const path = `${report.editions[1].folder}/table-2`;
    expect(f1s(report, `${path}.csv`)).toEqual({ 'BiRTE / F1': 70 });
    expect(report.files.get(`${path}.md`)).not.toContain('To fill the gaps');
  });
});

it.each([{ 'train.epochs': 2 }, { 'train.epochs': 15 }, { 'train.epochs': 3, 'train.minSteps': 900 }])(
  'a run with %j is not marked as outdated',
  (overrides) => {
    const report = buildReport({ runs: seedsScoring({ overrides }, webnlg, [80]) });
    expect(linesOf(report, 'configurations.csv')).toMatchObject([{ marks: '†' }, {}, { value: '' }]);
  },
);
