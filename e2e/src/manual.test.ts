// Runs the manual's blocks that are marked `sh tested`, each page in a folder of its own.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { readDataset, train } from '@birte/library';
import { commandPath, packageRoot, shellWord } from '@birte/platform';
import { expect, it } from 'vitest';
import { ownProject } from './testing/own-project.ts';

const { folder } = ownProject();

function openPage(page) {
  const cwd = join(folder, page);
  mkdirSync(cwd, { recursive: true });
  const blocks = readFileSync(join(packageRoot, page), 'utf8')
    .matchAll(/^```sh tested\n([^]*?)^```/gm)
    .map(([, commands]) => commands)
    .toArray();
  const npx = `npx() { test "$1" = birte; shift; ${shellWord(process.execPath)} ${shellWord(commandPath)} "$@"; }`;
  return {
    blocks,
    run: (commands) =>
      promisify(execFile)('bash', ['-euo', 'pipefail', '-c', `${npx}\n${commands}`], { cwd }),
    path: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    write(name, text) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    },
  };
}

it.each(['docs/extraction.md', 'docs/export.md'])('%s finds the triple that it shows', async (page) => {
  const { blocks, run } = openPage(page);
  const outputs = await Array.fromAsync(blocks, run);
  expect(JSON.parse(outputs[0].stdout.trimEnd().split('\n').at(-1)).triples).toMatchObject([
    { subject: { text: 'Zeissa Foods' }, relation: 'based_in', object: { text: 'New Mena' } },
  ]);
});

it.each([
  ['docs/data.md', 'test.jsonl'],
  ['docs/runs.md', 'sample-runs.jsonl'],
  ['docs/report.md', 'paper/tables/index.html'],
])('%s writes %s', async (page, file) => {
  await train({ dataset: 'sample' });
  const { blocks, run, read } = openPage(page);
  await Array.fromAsync(blocks, run);
  expect(read(file)).not.toBe('');
});

const people = ['Mira Tesk', 'Odo Brandt', 'Ila Venn', 'Sole Marr', 'Bem Hask', 'Thern Jev'];
const firms = ['Orlo', 'Vell Labs', 'Zeissa Foods', 'Dorn Works', 'Kelia Air'];

/** A synthetic document in brat's standoff format, with a relation and an event. */
function bratDocument(person, firm, other) {
  const text = `${person} founded ${firm}.\nLater, ${other} hired staff.\n`;
  const span = (id, type, name) =>
    `${id}\t${type} ${text.indexOf(name)} ${text.indexOf(name) + name.length}\t${name}`;
  const spans = [
    span('T1', 'Person', person),
    span('T2', 'Firm', firm),
    span('T3', 'Firm', other),
    span('T4', 'Action', 'hired'),
  ];
  return {
    txt: text,
    ann: [...spans, 'R1\tfounded Arg1:T1 Arg2:T2', 'E1\tAction:T4 Agent:T3', ''].join('\n'),
  };
}

it(
  'docs/labelling.md takes brat files to a graph, and through a second round of labels',
  { timeout: 400_000 },
  async () => {
    const { blocks, run, read, write, path } = openPage('docs/labelling.md');
    const [first, graph, toLabel, again, curve] = blocks;
    for (const [index, firm] of firms.entries())
      for (const person of people) {
        for (const [extension, text] of Object.entries(bratDocument(person, firm, firms.at(index - 1))))
          write(`labels/${person} ${firm}.${extension}`, text);
        if (index < 3)
          write(
            `documents/${person} ${firm}.md`,
            `**${person}** founded ${firm}.\n\n${person} lives in Osia.\n`,
          );
      }

    // The default, BERT, would take a quarter of an hour.
    expect((await run(first.replace('birte train', 'birte train --profile=quick'))).stdout).toMatch(
      /strict F1 100\.0[^]*warning +The test split has only[^]*next/,
    );
    await run(graph);
    for (const name of [...people, 'Person', 'founded']) expect(read('graph.graphml')).toContain(`>${name}<`);

    await run(toLabel);
    // As a person would: keep the first sentence's predictions, and label the second with a new relation and type.
    const corrected = read('to-label.jsonl')
      .trimEnd()
      .split('\n')
      .map(JSON.parse)
      .map(({ text, entities, relations }) => {
        const [second, town] = [text.indexOf('\n\n') + 2, text.indexOf('Osia')];
        const kept = entities.filter(({ end_offset }) => end_offset < second);
        const added = [
          { id: 1001, label: 'Person', start_offset: second, end_offset: text.indexOf(' lives') },
          { id: 1002, label: 'Town', start_offset: town, end_offset: town + 4 },
        ];
        const founded = relations.filter(({ from_id }) => kept.some(({ id }) => id === from_id));
        expect(founded).toMatchObject([{ type: 'founded' }]);
        return JSON.stringify({
          text,
          entities: [...kept, ...added],
          relations: [...founded, { id: 1003, from_id: 1001, to_id: 1002, type: 'lives_in' }],
        });
      });
    const testTexts = async () => (await readDataset(path('labels'))).splits.test.map(({ text }) => text);
    const before = await testTexts();
    write('labels/round-2.jsonl', corrected.join('\n'));
    expect(await testTexts()).toEqual(expect.arrayContaining(before));
    expect((await run(again)).stderr).toContain('New relations: lives_in.');
    await run(graph);
    for (const name of ['Town', 'lives_in', 'founded']) expect(read('graph.graphml')).toContain(`>${name}<`);

    await run(curve);
    expect(read('report/index.html')).toContain('Learning curve: labels');
  },
);
