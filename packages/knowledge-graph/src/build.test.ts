import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildGraph } from './build.ts';
import { facts, marked } from './testing/records.ts';

it('merges spellings into a node, and triples into an edge with its count, score, sources and evidence', () => {
  const second = marked('We read it. [Mira Tesk|Person] set up [Orlo|Org].', [[0, 'founded', 1, 0.9]], {
    source: 'b.md',
    id: 7,
  });
  second.triples[0].evidence = { start: 12, end: 34 };
  const { nodes, edges } = buildGraph([
    marked('[MIRA TESK|Person] founded [Orlo|Org].', [[0, 'founded', 1, 0.6]], { source: 'a.md' }),
    second,
    marked('[Mira Tesk|Person] saw [Orlo|Place].', [], { source: 'a.md' }),
  ]);
  expect(nodes).toMatchObject([
    { name: 'Mira Tesk', type: 'Person', aliases: ['MIRA TESK'], count: 3, sources: ['a.md', 'b.md'] },
    { name: 'Orlo', type: 'Org', aliases: [], count: 2 },
    { name: 'Orlo', type: 'Place', count: 1, sources: ['a.md'] },
  ]);
  expect(edges).toEqual([
    {
      ...{ subject: 0, relation: 'founded', object: 1, count: 2, score: 0.9, sources: ['a.md', 'b.md'] },
      evidence: [
        { text: 'Mira Tesk set up Orlo.', source: 'b.md', id: 7, start: 12, end: 34, score: 0.9 },
        { text: 'MIRA TESK founded Orlo.', source: 'a.md', start: 0, end: 23, score: 0.6 },
      ],
    },
  ]);
});

it('takes records with no types, entities, sources, scores or offsets', () => {
  const [subject, object] = ['Mira', 'Orlo'].map((text) => ({ text, start: null, end: null }));
  const graph = buildGraph([
    { text: 'She works there.', triples: [{ subject, relation: 'joined', object }] },
  ]);
  expect(facts(graph)).toEqual(['Mira joined Orlo ×1']);
  expect(graph.edges[0]).toMatchObject({
    score: undefined,
    sources: [],
    evidence: [{ text: 'She works there.' }],
  });
});

it('keeps each number with its own unit, even within one text', () => {
  const triples = [0, 3].flatMap((at) => [
    [at, 'number', at + 1],
    [at + 1, 'amount', at + 2],
  ]);
  const { nodes, edges } = buildGraph([
    marked('Mix [5] [mL] of [water] and [20] [mL] of [ethanol].', triples),
  ]);
  const next = (id) => edges.filter(({ subject }) => subject === id).map(({ object }) => object);
  const reached = (id) => next(id).flatMap(next);
  expect([0, 3].map((id) => [id, ...reached(id)].map((each) => nodes[each].name))).toEqual([
    ['5', 'water'],
    ['20', 'ethanol'],
  ]);
});

it("merges a value's fact across texts, but joins no two facts by a value or a pronoun", () => {
  const born = (name) => marked(`[${name}] was born in [1932].`, [[0, 'born', 1]]);
  const graph = buildGraph([born('Mira'), born('Ivo'), born('Mira'), born('He'), born('He')]);
  expect(facts(graph)).toEqual([
    'Mira born 1932 ×2',
    'Ivo born 1932 ×1',
    'He born 1932 ×1',
    'He born 1932 ×1',
  ]);
  expect(graph.nodes).toHaveLength(8);
});

it('keeps values apart that differ in case', () => {
  const power = (value) => marked(`[Orlo] gives [${value}].`, [[0, 'power', 1]]);
  expect(facts(buildGraph(['5 mW', '5 MW', '5MW'].map(power)))).toEqual([
    'Orlo power 5 mW ×1',
    'Orlo power 5 MW ×2',
  ]);
});

it('keeps the five best passages, each wording once', () => {
  const scores = [0.5, 0.9, 0.6, 0.55, 0.7, 0.8, 0.9, 0.52];
  const { edges } = buildGraph(
    scores.map((score) => marked(`[Mira] joined [Orlo] (${score}).`, [[0, 'in', 1, score]])),
  );
  expect(edges[0].count).toBe(8);
  expect(edges[0].evidence.map(({ score }) => score)).toEqual([0.9, 0.8, 0.7, 0.6, 0.55]);
});

it("finds a gold triple's sentence in a document, and shortens a long passage", () => {
  const filler = 'Nothing happened here. '.repeat(60);
  const document = marked(`${filler}[Mira] took 2.5 g to [Orlo] today. ${filler}[Ivo] left.`, [
    [0, 'went', 1],
    [0, 'knows', 2],
  ]);
  const [near, far] = buildGraph([document]).edges.map(({ evidence }) => evidence[0]);
  expect(near.text).toBe('Mira took 2.5 g to Orlo today.');
  expect(document.text.slice(near.start, near.end)).toBe(near.text);
  expect(far.text).toMatch(/^Mira took .{490} … .{491}Ivo left\.$/);
});

it('loses no triple and no entity, and lets only entities join texts', async () => {
  const names = ['Mira', 'Orlo|Org', 'Orlo', 'it', 'He', '5', 'mL', '5 mL', 'heated|Operation', ''];
  const index = fc.nat(3);
  const record = fc.tuple(
    fc.array(fc.constantFrom(...names), { minLength: 4, maxLength: 4 }),
    fc.array(fc.tuple(index, fc.constantFrom('r', 's'), index), { maxLength: 5 }),
  );
  const property = fc.property(fc.array(record, { maxLength: 6 }), (drawn) => {
    const records = drawn.map(([mentions, triples], at) =>
      marked(mentions.map((name) => `[${name}]`).join(' '), triples, { source: `${at}` }),
    );
    const { nodes, edges } = buildGraph(records);
    const stated = edges.flatMap(({ subject, relation, object, count }) =>
      Array(count).fill(`${nodes[subject].name} ${relation} ${nodes[object].name}`),
    );
    const given = records.flatMap(({ triples }) => triples);
    expect(stated.sort()).toEqual(
      given.map((t) => `${t.subject.text} ${t.relation} ${t.object.text}`).sort(),
    );
    expect(new Set(nodes.map(({ name }) => name))).toEqual(
      new Set(records.flatMap(({ entities }) => entities.map(({ text }) => text))),
    );
    for (const { id, kind, sources } of nodes) {
      const degree = edges.filter(({ subject, object }) => subject === id || object === id).length;
      if (kind !== 'entity' && sources.length > 1) expect(degree).toBeLessThanOrEqual(1);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
