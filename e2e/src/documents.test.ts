// The sample's model on paragraphs, files and folders.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { birte } from '@birte/cli/testing/birte';
import { buildGraph, loadExtractor, readDataset, train, writeGraph } from '@birte/library';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { paragraphScores } from '@birte/tools/paragraph-scores';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { namesIn, nearly, ownProject } from './testing/own-project.ts';

const { folder } = ownProject();
const CURIE = ['Marie Curie', 'born_in', 'Warsaw'];
const SMITH = ['Alice Smith', 'works_for', 'Google'];
let modelDir, extractor;

beforeAll(async () => {
  ({ modelDir } = await train({ dataset: 'sample' }));
  extractor = await loadExtractor(modelDir);
});
afterAll(() => extractor?.dispose());

const extractOne = async (text) => (await extractor.extract([text]))[0];
const slice = (text, { start, end }) => text.slice(start, end);

it('scores five texts to a paragraph as it does one at a time, as lines and as wrapped files', async () => {
  const { alone, lines, files } = await paragraphScores(
    modelDir,
    (await readDataset('sample')).splits.test,
    scratchFolder(),
  );
  expect(alone.f1).toBeGreaterThan(0.85);
  expect(lines.f1).toBeGreaterThan(alone.f1 - 0.02);
  expect(files).toEqual(lines);
});

it('keeps each fact to its sentence, and gives a fact that is stated twice at both places', async () => {
  const sentences = [
    'Marie Curie was born in Warsaw.',
    'Alice Smith works for Google.',
    'Marie Curie was born in Warsaw.',
  ];
  const record = await extractOne(sentences.join(' '));
  expect(namesIn(record)).toEqual([CURIE, SMITH, CURIE]);
  expect(record.triples.map(({ evidence }) => slice(record.text, evidence))).toEqual(sentences);
  expect(record.triples[2].subject.start).toBe(record.text.lastIndexOf('Marie'));
});

it('reads across a line wrap, and never across a blank line', async () => {
  expect(namesIn(await extractOne('Alice Smith works\r\nfor Google.'))).toEqual([SMITH]);
  expect(namesIn(await extractOne('Alice Smith works\r\n\r\nfor Google.'))).not.toContainEqual(SMITH);
});

it('gives the same records for a folder through the command and the library', async () => {
  const notes = join(folder, 'notes');
  mkdirSync(notes);
  writeFileSync(join(notes, 'a.md'), '# Staff\n\n- **Alice Smith** works for [Google](https://g.example).\n');
  writeFileSync(join(notes, 'b.csv'), 'id,text\nr1,Marie Curie was born in Warsaw.\n');
  writeFileSync(join(notes, 'c.pdf'), '%PDF-1.7');
  const { stdout, stderr, status } = await birte(['extract', '--model', modelDir, notes]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('c.pdf is a PDF')]);
  const records = stdout.trimEnd().split('\n').map(JSON.parse);
  expect(records.map((record) => [record.source, record.id, namesIn(record)])).toEqual([
    [join(notes, 'a.md'), undefined, [SMITH]],
    [join(notes, 'b.csv'), 'r1', [CURIE]],
  ]);
  const [{ text, triples }] = records;
  expect([slice(text, triples[0].subject), slice(text, triples[0].object)]).toEqual([
    'Alice Smith',
    'Google',
  ]);
  expect(await Array.fromAsync(extractor.extractFiles([notes]))).toEqual(nearly(records, 4));
});

it('makes a graph of records through the library', async () => {
  const graph = buildGraph(
    await extractor.extract(['Alice Smith works for Google.', 'Alice Smith was born in Warsaw.']),
  );
  const out = join(folder, 'graph.graphml');
  await writeGraph(graph, { format: 'graphml', out });
  expect(
    readFileSync(out, 'utf8')
      .match(/<(node|edge) /g)
      .sort()
      .join(''),
  ).toBe('<edge <edge <node <node <node ');
});

it('says why it may have found nothing', async () => {
  const { stderr, status } = await birte(['extract', '--model', modelDir], { input: 'It rained.' });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^No triple was found.*born_in/)]);
});

it('reads a document of over 1 MB as one record, with offsets into all of it', async () => {
  const file = join(folder, 'long.txt');
  const document = `Alice Smith works for Google.${' '.repeat(4000)}\n\n`.repeat(300);
  writeFileSync(file, document);
  const { text, triples } = JSON.parse(
    (await birte(['extract', '--model', modelDir, '--documents', file])).stdout,
  );
  expect(text).toBe(document);
  expect(triples.map(({ subject }) => subject.start)).toEqual(
    Array.from(document.matchAll(/Alice/g), ({ index }) => index),
  );
});

it('answers a short text while a long one is under way', async () => {
  const order = [];
  const long = extractOne('Marie Curie was born in Warsaw. '.repeat(3000)).then(() => order.push('long'));
  await extractOne('Alice Smith works for Google.').then(() => order.push('short'));
  await long;
  expect(order).toEqual(['short', 'long']);
});
