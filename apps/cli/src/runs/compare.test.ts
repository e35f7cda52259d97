import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newProject } from '../testing/project.ts';

test("a grid file's own variant goes through sweep, a worker, compare and report", async () => {
  const project = newProject();
  writeFileSync(
    join(project.folder, 'grid.yaml'),
    'seeds: 1-2\nvariant:\n  - full\n  - timid:\n      network: { threshold: 0.9999 }\n',
  );
  const sweep = ['sweep', '--grid=grid.yaml', ...project.tiny, '--epochs=15'];
  await project.json(...sweep);
  expect(await project.run('worker', '--until-empty', '--slots=2')).toMatchObject({ status: 0 });

  const runs = await project.json('runs', '--sort=dev');
  expect(runs.map(({ variant }) => variant)).toEqual(['full', 'full', 'timid', 'timid']);
  expect(runs[0].devF1).toBeGreaterThan(runs[3].devF1);
  const byName = await project.json('compare', 'TIMID', 'full');
  const meanOf = (own) => (own[0].test.f1 + own[1].test.f1) / 2;
  expect(byName).toMatchObject({
    difference: expect.closeTo(meanOf(runs.slice(2)) - meanOf(runs)),
    over: ['seeds', 'sentences'],
  });
  expect(byName.interval[0]).toBeLessThan(byName.difference);
  expect(await project.json('compare', runs[2].configId, runs[0].configId)).toEqual(byName);
  expect(await project.json('compare', runs[2].runId, runs[0].runId)).toMatchObject({
    a: { n: 1 },
    over: ['sentences'],
  });

  // An export keeps what the variant is, so its report does not mark it as unknown.
  await project.run('runs', 'export', '--out=runs.jsonl');
  for (const source of [[], ['--from=runs.jsonl']]) {
    const { editions } = await project.json('report', ...source);
    const read = (name) => readFileSync(join(project.folder, editions.at(-1).folder, name), 'utf8');
    expect(read('table-4.md')).toContain('BiRTE timid');
    expect(read('differences.md')).toContain('BiRTE timid − BiRTE');
    expect(read('configurations.md')).not.toContain('unknown');
  }

  const other = ['sweep', ...project.tiny, '--epochs=15', '--seeds=1', '--grid=network.threshold=0.9999,0.5'];
  expect((await project.json(...other)).best).toEqual([]);
  await project.run('worker', '--until-empty');
  expect((await project.run(...other)).stdout).toMatch(
    /Best on dev for birte full on .*: network.threshold=0.5 \(dev F1/,
  );
  expect(await project.json('compare', 'network.threshold=.9999', 'network.threshold=0.5')).toMatchObject({
    a: { n: 1 },
    b: { n: 2 },
  });
});

test('two files are compared text by text, in whatever order they come', async () => {
  const project = newProject();
  const write = (name, isRight, order = (records) => records) => {
    const records = Array.from({ length: 40 }, (_, index) => ({
      text: `A${index} likes B .`,
      triple_list: isRight(index) ? [[`A${index}`, 'likes', 'B']] : [[`A${index}`, 'hates', 'B']],
    }));
    writeFileSync(join(project.folder, name), JSON.stringify(order(records)));
  };
  write('gold.json', () => true);
  write('a.json', (index) => index < 30);
  write(
    'b.json',
    (index) => index < 20,
    (records) => records.toReversed(),
  );
  // The ten texts that differ all favour A, so the error is the root of 0.25 * 0.75 / 40.
  expect(await project.json('compare', 'a.json', 'b.json', '--gold=gold.json')).toMatchObject({
    difference: 0.25,
    interval: [expect.closeTo(0.1158, 3), expect.closeTo(0.3842, 3)],
    p: expect.closeTo(0.00026, 4),
  });
  expect(await project.run('compare', 'a.json', 'b.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--gold'),
  });
  expect(await project.run('compare', 'a.json', 'BIO')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no finished run fits'),
  });
});

test.for([
  ['BIO: { network.width: 8 }', /already names a variant/],
  ['"a b": { network.width: 8 }', /cannot name a variant/],
  ['wide: { network.widht: 8 }', /Unknown setting/],
  ['wide: 8', /needs settings/],
  ['deep: { encoder.keptLayers: 2 }', /has no effect/],
])('the variant %s is refused', async ([variant, message]) => {
  const project = newProject();
  writeFileSync(join(project.folder, 'grid.yaml'), `dataset: sample\nvariant:\n  ${variant}\n`);
  expect(await project.run('sweep', '--grid=grid.yaml')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
