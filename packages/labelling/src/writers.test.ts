import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExamples } from '@birte/datasets';
import { scratchFolder } from '@birte/platform/testing/scratch';
import * as fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, it } from 'vitest';
import { doccanoWriter, labelStudioConfig, labelStudioWriter } from './index.ts';

const written = (writer, examples) =>
  writer.header +
  examples.flatMap((example, index) => [...writer.write(example, index + 1)]).join('') +
  writer.footer;

const mira = { text: 'Mira', start: 4, end: 8, type: 'Person' };
const orlo = { text: 'Orlo 🚀', start: 14, end: 21, type: 'Org' };
const example = {
  source: 'é.md',
  id: 7,
  text: '😀\r\nMira runs Orlo 🚀',
  entities: [
    { ...mira, score: 0.875 },
    { ...orlo, score: 1 },
  ],
  triples: ['founded', 'leads'].map((relation) => ({ subject: mira, relation, object: orlo, score: 0.75 })),
};
const blank = { text: ' ', triples: [] };

it('writes doccano lines in ASCII, with UTF-16 offsets', () => {
  const file = written(doccanoWriter(), [blank, example]);
  expect(file).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(file)).toEqual({
    text: example.text,
    origin: { source: 'é.md', id: 7 },
    entities: [
      { id: 0, label: 'Person', start_offset: 4, end_offset: 8 },
      { id: 1, label: 'Org', start_offset: 14, end_offset: 21 },
    ],
    relations: [
      { id: 0, from_id: 0, to_id: 1, type: 'founded' },
      { id: 1, from_id: 0, to_id: 1, type: 'leads' },
    ],
  });
});

it('writes Label Studio tasks with code point offsets, and one relation for a pair', () => {
  const region = { type: 'labels', from_name: 'label', to_name: 'text' };
  const result = [
    { id: 'e0', ...region, value: { start: 3, end: 7, text: 'Mira', labels: ['Person'] }, score: 0.875 },
    { id: 'e1', ...region, value: { start: 13, end: 19, text: 'Orlo 🚀', labels: ['Org'] }, score: 1 },
    { type: 'relation', from_id: 'e0', to_id: 'e1', direction: 'right', labels: ['founded', 'leads'] },
  ];
  const task = {
    data: { text: example.text, origin: { source: 'é.md', id: 7 } },
    predictions: [{ model_version: 'birte', score: 0.75, result }],
  };
  expect(JSON.parse(written(labelStudioWriter(), [blank, example, blank, example]))).toEqual([task, task]);
  expect(JSON.parse(written(labelStudioWriter(), []))).toEqual([]);
});

it('refuses an entity that is not in the text', () => {
  const lost = { text: 'Hello.', entities: [{ text: 'Mira', start: null, end: null }], triples: [] };
  expect(() => written(doccanoWriter(), [example, lost])).toThrow('Record 2: "Mira" is not in the text');
});

it("writes Label Studio's config, with a label for untyped entities", () => {
  const values = (labels) => {
    const found = [];
    const parser = new SaxesParser();
    parser.on(
      'opentag',
      ({ name, attributes }) => attributes.value && found.push(`${name} ${attributes.value}`),
    );
    parser.write(labelStudioConfig(labels)).close();
    return found;
  };
  expect(values({ types: ['R&D "<b>'], relations: ['in'] })).toEqual([
    'Relation in',
    'Label R&D "<b>',
    'Text $text',
  ]);
  expect(values({ relations: [] })).toEqual(['Label ENTITY', 'Text $text']);
});

const word = fc.constantFrom('Mira', 'Orlo', 'é', 'e\u0301', '😀', '👩‍🔬', '云港', '"<b>', 'a\\', '𝒳y');
const gap = fc.constantFrom(' ', '\r\n', '\n', '\r', '\t', ' 🚀 ', '. ');
const records = fc
  .record({
    words: fc.array(fc.tuple(gap, word), { minLength: 1, maxLength: 6 }),
    spans: fc.array(fc.tuple(fc.nat(5), fc.nat(1), fc.constantFrom('Person', 'Org')), { maxLength: 4 }),
    links: fc.array(fc.tuple(fc.nat(3), fc.constantFrom('in', 'of "x"'), fc.nat(3)), { maxLength: 4 }),
    origin: fc.record(
      { source: fc.constant('a/é.md'), id: fc.constantFrom(0, 7, 'x1') },
      { requiredKeys: [] },
    ),
  })
  .map(({ words, spans, links, origin }) => {
    let text = '';
    const places = words.map(([before, name]) => ({
      start: (text += before).length,
      end: (text += name).length,
    }));
    const entities = spans.map(([first, more, type]) => {
      const run = places.slice(first % places.length).slice(0, more + 1);
      const [start, end] = [run[0].start, run.at(-1).end];
      return { text: text.slice(start, end), start, end, type };
    });
    const triples = links
      .filter(([subject, , object]) => entities[subject] && entities[object])
      .map(([subject, relation, object]) => ({
        subject: entities[subject],
        relation,
        object: entities[object],
      }));
    return { ...origin, text, entities, triples };
  });

function untyped({ triples, ...rest }) {
  const bare = ({ text, start, end }) => ({ text, start, end });
  return {
    ...rest,
    entities: undefined,
    triples: triples.map((t) => ({ ...t, subject: bare(t.subject), object: bare(t.object) })),
  };
}

function content({ source, id, text, entities = [], triples }) {
  const brief = (entity) => `${entity.text}@${entity.start}-${entity.end}:${entity.type}`;
  return {
    source,
    id,
    text,
    entities: new Set(entities.map(brief)),
    triples: new Set(triples.map((t) => `${brief(t.subject)} ${t.relation} ${brief(t.object)}`)),
  };
}

it.each([
  // doccano cannot tell a text that nobody has labelled from one with no entities, so those are left out.
  ['doccano', doccanoWriter, ({ entities, triples }) => (entities ?? triples).length > 0],
  ['Label Studio', labelStudioWriter, () => true],
])('reads back what it writes for %s', async (_, writerOf, isKept) => {
  const file = join(scratchFolder(), 'labels.json');
  const corpus = fc
    .tuple(fc.array(records, { minLength: 1, maxLength: 3 }), fc.boolean())
    .map(([examples, isTyped]) => (isTyped ? examples : examples.map(untyped)));
  const property = fc.property(corpus, async (examples) => {
    fc.pre(examples.some(isKept));
    writeFileSync(file, written(writerOf(), examples));
    expect((await readExamples(file)).map(content)).toEqual(examples.filter(isKept).map(content));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
