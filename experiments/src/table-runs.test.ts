import { resolveSpec } from '@birte/ablations';
import { profileNames } from '@birte/config';
import { encoderLabel } from '@birte/core';
import { describe, expect, it } from 'vitest';
import { pickTables, tableRuns } from './table-runs.ts';

const specsOf = (tables, options) =>
  tableRuns(pickTables(tables), options).map(({ dataset, request }) => resolveSpec(request, dataset).spec);
const namesOf = (specs) => specs.map((spec) => `${spec.model} ${spec.variant} ${encoderLabel(spec)}`);

describe('pickTables', () => {
  it('reads ranges and names, in any order and letter case', () => {
    expect(pickTables('2-7,casrel')).toEqual(['2', '3', '4', '5', '6', '7', 'casrel']);
    expect(pickTables('CasRel, 4,3-4')).toEqual(['3', '4', 'casrel']);
    expect(pickTables('all')).toHaveLength(8);
  });

  it.each(['8', '2-9', '7-2', '2-3-4', ''])('refuses "%s"', (given) => {
    expect(() => pickTables(given)).toThrow(/Choose from: 1, 2|not a range/);
  });
});

describe('tableRuns', () => {
  it("gives the paper's tables 86 configurations, which is 430 runs at five seeds", () => {
    expect(specsOf('2-7', { profile: 'paper' })).toHaveLength(86);
  });

  it.each(profileNames)('names no configuration twice under %s', (profile) => {
    const specs = specsOf('all', { profile }).map((spec) => JSON.stringify(spec));
    expect(new Set(specs).size).toBe(specs.length);
  });

  it('folds the BERT and BiLSTM rows into one under quick, and downloads nothing', () => {
    const options = { profile: 'quick', datasets: ['sample'] };
    expect(namesOf(specsOf('2', options))).toEqual([
      'etl-span full bilstm',
      'casrel full bilstm',
      'tplinker full bilstm',
      'birte full bilstm',
    ]);
    expect(specsOf('2-7', options)).toHaveLength(18);
    expect(namesOf(specsOf('casrel', options))).toEqual(['casrel full random', 'casrel full bilstm']);
    for (const { encoder } of specsOf('all', options))
      expect([encoder.name, encoder.glove]).toEqual([null, null]);
  });

  it("gives a benchmark only the paper's rows for it, however it is spelt", () => {
    expect(specsOf('2', { profile: 'paper', datasets: ['NYT10', 'nyt10'] })).toHaveLength(4);
    expect(specsOf('2', { profile: 'paper', datasets: ['WebNLG'] })).toHaveLength(5);
    expect(specsOf('2', { profile: 'paper', datasets: ['WebNLG*'] })).toHaveLength(6);
  });

  it('needs no run for Tables 3, 5 and 6 beyond those of Tables 2 and 4', () => {
    expect(specsOf('2-6', { profile: 'paper' })).toHaveLength(specsOf('2,4', { profile: 'paper' }).length);
  });

  it("includes the models that Table 7's arrows compare with", () => {
    expect(namesOf(specsOf('7', { profile: 'quick', datasets: ['sample'] }))).toContain('casrel full bilstm');
  });
});
