import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@birte/datasets/testing/files';
import { expect, it } from 'vitest';
import { birte } from '../testing/birte.ts';

const line = (subject, object) =>
  `${JSON.stringify({ text: `${subject} joined ${object}.`, triples: [[subject, 'joined', object]] })}\n`;

it('merges a folder of brat files and standard input', async () => {
  const cwd = folderWith({
    'labels/a.txt': 'Mira joined Orlo in 1990.',
    'labels/a.ann':
      'T1\tPerson 0 4\tMira\nT2\tOrg 12 16\tOrlo\nT3\tDate 20 24\t1990\nR1\tjoined Arg1:T1 Arg2:T2\n',
  });
  const [subject, object] = [
    { text: 'MIRA', start: 0, end: 4, type: 'Person' },
    { text: 'Orlo', start: 8, end: 12, type: 'Org' },
  ];
  const triple = { subject, relation: 'joined', object, score: 0.5, evidence: { start: 0, end: 13 } };
  const input = JSON.stringify({ source: 'b.md', id: 4, text: 'MIRA is Orlo. Yes.', triples: [triple] });
  const { stdout } = await birte(['graph', 'labels', '-', '--format=neo4j', '--out=import', '--json'], {
    cwd,
    input,
  });
  expect(JSON.parse(stdout)).toMatchObject({ nodes: 3, edges: 1, triples: 2 });
  const relationships = readFileSync(join(cwd, 'import/relationships.csv'), 'utf8');
  expect(relationships).toMatch(/"joined","n1",2,0.5,"[^;]*a\.\w+;b.md"/);
  expect(relationships).toContain('{""text"":""MIRA is Orlo."",""source"":""b.md"",""id"":4,');
});

it('takes the format from the name, and shows the busiest nodes', async () => {
  const cwd = folderWith({ 'a.jsonl': line('Mira', 'Orlo') + line('Ivo', 'ORLO') });
  const { stdout } = await birte(['graph', 'a.jsonl', '--out=g.ttl'], { cwd });
  expect(stdout).toMatch(/^triples +nodes +edges\n2 +3 +2\n\n.*\n2 +Orlo\n\nWrote g.ttl.\n$/);
  expect(readFileSync(join(cwd, 'g.ttl'), 'utf8')).toContain('birte:source "a.jsonl"');
});

it('prints nothing after a graph on standard output', async () => {
  const { stdout } = await birte(['graph', '--out=/dev/stdout'], { input: line('Mira', 'Orlo') });
  expect(stdout).toMatch(/^<\?xml.*<\/graphml>\n$/s);
});

it.each([
  ['a broken record', ['broken.jsonl', '--out=old'], 'broken.jsonl, record 2 (line 2)'],
  ['its own input as the output', ['old', '--out=./old'], 'would replace this file'],
  ['a bad base', ['old', '--out=old', '--format=turtle', '--base=x'], '--base must be an IRI'],
])('refuses %s, and keeps the old file', async (_, args, message) => {
  const cwd = folderWith({ old: line('Mira', 'Orlo'), 'broken.jsonl': `${line('Ivo', 'Orlo')}{"text": ` });
  const { status, stderr } = await birte(['graph', ...args], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readFileSync(join(cwd, 'old'), 'utf8')).toBe(line('Mira', 'Orlo'));
});
