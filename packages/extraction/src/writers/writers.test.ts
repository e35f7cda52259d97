import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { writerOf } from './index.ts';

function example(subject, relation, object) {
  const text = `${subject} ${object}`;
  const mention = (name, start) => ({ text: name, start, end: start + name.length });
  const triple = {
    subject: mention(subject, 0),
    relation,
    object: mention(object, subject.length + 1),
    score: 0.75,
  };
  return { text, triples: [triple] };
}

async function written(format, examples, options = {}) {
  const { header, write } = await writerOf(format, {
    base: 'https://example.org/',
    isLines: true,
    ...options,
  });
  return header + examples.flatMap((each, index) => [...write(each, index + 1)]).join('');
}

it('writes CSV with a triple a row, and no cell that a spreadsheet would run', async () => {
  const bare = (text) => ({ text, triples: [] });
  const examples = [
    example('=SUM(A1)', '@in', 'Dorn, "Old"'),
    bare(''),
    bare('+1'),
    example('a'.repeat(40_000), 'r', 'b'),
  ];
  const [first, second, third] = parse(await written('csv', examples), { columns: true });
  expect(first).toEqual({
    ...{ line: '1', subject: "'=SUM(A1)", relation: "'@in", object: 'Dorn, "Old"', score: '0.75' },
    ...{
      subject_start: '0',
      subject_end: '8',
      object_start: '9',
      object_end: '20',
      text: `'=SUM(A1) Dorn, "Old"`,
    },
  });
  expect(second).toMatchObject({ line: '3', subject: '', text: "'+1" });
  expect(third).toMatchObject({ line: '4', object: 'b', text: '' });
});

it('writes N-Triples that keep to the grammar and give any name back', async () => {
  // IRIREF and STRING_LITERAL_QUOTE of RDF 1.1 N-Triples.
  const iri = '<([^\\x00-\\x20<>"{}|^`\\\\]*)>';
  const literal = String.raw`("(?:[^"\\\n\r]|\\[tbnrf"'\\]|\\u[\da-fA-F]{4})*")`;
  const statement = new RegExp(`^${iri} ${iri} (?:${iri}|${literal}) \\.$`);
  const name = fc.oneof(...['binary', 'binary-ascii'].map((unit) => fc.string({ unit, minLength: 1 })));
  const nameIn = (address) => decodeURIComponent(new URL(address).pathname.split('/')[2]);
  const property = fc.property(name, name, name, async (subject, relation, object) => {
    fc.pre(![subject, relation, object].some((each) => /^\.\.?$|[\r\n]/.test(each)));
    const lines = (await written('ntriples', [example(subject, relation, object)])).split('\n');
    expect(lines.pop()).toBe('');
    const [fact, ...labels] = lines.map((line) => statement.exec(line));
    expect(fact.slice(1, 4).map(nameIn)).toEqual([subject, relation, object].map((each) => each.normalize()));
    expect(labels.map((label) => JSON.parse(label[4]))).toEqual([...new Set([subject, object])]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(await written('ntriples', [example('云港市', '/a b', 'x')], { base: 'urn:x:' })).toContain(
    '<urn:x:entity/云港市> <urn:x:relation/%2Fa%20b> <urn:x:entity/x> .\n',
  );
});

it.each(['example.org/', 'https://example.org', 'https://a b/', 'urn:>:'])(
  'refuses the base %s',
  async (base) => {
    await expect(writerOf('ntriples', { base })).rejects.toThrow('--base must be an IRI');
  },
);

it('gives a document’s rows their source and evidence, and not the whole text', async () => {
  const text = 'Intro. Mira\r\nTesk left Dorn. Outro.';
  const mention = (name, type) => ({
    text: name,
    start: text.indexOf(name),
    end: text.indexOf(name) + name.length,
    type,
  });
  const triple = {
    subject: mention('Mira\r\nTesk', 'Person'),
    relation: 'left',
    object: mention('Dorn', 'Town'),
    score: 1,
    evidence: { start: 7, end: 28 },
  };
  const examples = [
    { source: 'a.txt', id: 7, text, triples: [triple] },
    { source: 'b.txt', text: 'Nothing.', triples: [] },
  ];
  expect((await written('csv', examples, { isLines: false, isTyped: true })).split('\n')).toEqual([
    'source,id,subject,relation,object,score,subject_start,subject_end,object_start,object_end,evidence,subject_type,object_type',
    'a.txt,7,Mira Tesk,left,Dorn,1,7,17,23,27,Mira Tesk left Dorn.,Person,Town',
    'b.txt,,,,,,,,,,,,',
    '',
  ]);
  expect(await written('ntriples', examples)).toContain('entity/Mira%20Tesk>');
});
