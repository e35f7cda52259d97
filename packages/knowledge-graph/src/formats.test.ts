import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onOneLine } from '@birte/datasets';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { Parser, Store } from 'n3';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { buildGraph, nTriplesWriter, toGraphml, toNeo4j, toTurtle, writeGraph } from './index.ts';
import { marked } from './testing/records.ts';

const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const LABEL = 'http://www.w3.org/2000/01/rdf-schema#label';

/** As a file holds it. */
const saved = (pieces) => Buffer.from([...pieces].join('')).toString();

function readGraphml(graph) {
  const found = { node: [], edge: [], key: [] };
  const parser = new SaxesParser();
  let [element, text] = [undefined, ''];
  parser.on('opentag', ({ name, attributes }) => {
    if (name in found) found[name].push((element = { ...attributes }));
    text = '';
  });
  parser.on('text', (more) => (text += more));
  parser.on('closetag', ({ name, attributes }) => {
    if (name === 'data') element[found.key.find(({ id }) => id === attributes.key)['attr.name']] = text;
  });
  parser.write(saved(toGraphml(graph))).close();
  return found;
}

function readNeo4j(graph) {
  const { nodes, relationships } = toNeo4j(graph);
  return [nodes, relationships].map((pieces) =>
    parse(saved(pieces), { columns: true, record_delimiter: '\n' }),
  );
}

function readTurtle(graph, base = undefined) {
  const store = new Store(new Parser({ format: 'Turtle' }).parse(saved(toTurtle(graph, base))));
  const values = (subject, predicate) => store.getObjects(subject, predicate, null).map(({ value }) => value);
  return { store, values, statements: store.getSubjects(`${RDF}type`, `${RDF}Statement`, null) };
}

const sample = () =>
  buildGraph([
    marked('[Mira|Person] founded [Orlo Labs|Org].', [[0, 'founded', 1, 0.5]], { source: 'a;b.md', id: 3 }),
    marked('[MIRA|Person] founded [Orlo Labs|Org] in [1990].', [[0, 'founded', 1, 0.75]], { source: 'c.md' }),
  ]);

it('writes GraphML', () => {
  const { node, edge } = readGraphml(sample());
  expect(node).toMatchObject([
    { id: 'n0', name: 'Mira', type: 'Person', kind: 'entity', aliases: '["MIRA"]', count: '2' },
    { id: 'n1', name: 'Orlo Labs' },
    { id: 'n2', name: '1990', kind: 'value' },
  ]);
  expect(edge).toMatchObject([
    {
      source: 'n0',
      target: 'n1',
      relation: 'founded',
      count: '2',
      score: '0.75',
      sources: '["a;b.md","c.md"]',
    },
  ]);
  expect(JSON.parse(edge[0].evidence)).toEqual(sample().edges[0].evidence);
});

it("writes Neo4j's files", () => {
  const [nodes, [relationship]] = readNeo4j(sample());
  expect(nodes.map((node) => node[':LABEL'])).toEqual(['Entity;Person', 'Entity;Org', 'Value']);
  expect(relationship).toMatchObject({
    ':START_ID': 'n0',
    ':TYPE': 'founded',
    ':END_ID': 'n1',
    'count:long': '2',
  });
  expect(relationship['sources:string[]'].split(';').map((each) => each.normalize())).toEqual([
    'a;b.md',
    'c.md',
  ]);
  expect(JSON.parse(relationship.evidence)).toEqual(sample().edges[0].evidence);
});

it('writes Turtle', () => {
  const { store, values, statements } = readTurtle(sample(), 'https://example.org/');
  const mira = 'https://example.org/entity/Person/Mira';
  expect(values(mira, 'https://example.org/relation/founded')).toEqual([
    'https://example.org/entity/Org/Orlo%20Labs',
  ]);
  expect(values(mira, `${RDF}type`)).toEqual(['urn:birte:term/Entity', 'https://example.org/type/Person']);
  expect(statements).toHaveLength(1);
  expect(values(statements[0], 'urn:birte:term/score').map(Number)).toEqual([0.75]);
  expect(values(statements[0], 'urn:birte:term/source')).toEqual(['a;b.md', 'c.md']);
  const passages = store.getObjects(statements[0], 'urn:birte:term/evidence', null);
  expect(passages.flatMap((passage) => values(passage, 'urn:birte:term/text'))).toEqual([
    'MIRA founded Orlo Labs in 1990.',
    'Mira founded Orlo Labs.',
  ]);
});

describe('any text stays text', () => {
  const awkward = [
    '"',
    "'",
    '<b>',
    ']]>',
    '&amp;',
    '\n',
    '\r',
    '\0',
    '\x1b',
    '\x1f',
    '\x85',
    '\ud800',
    '\udc00',
    '\uffff',
  ];
  const unit = fc.constantFrom(...awkward, ...'=;,.\\/%# \taé😀');
  const text = fc.string({ unit, minLength: 1, maxLength: 6 });
  const recordOf = (name, type, relation, source) => {
    const [subject, object] = [{ text: name, type }, { text: 'Orlo' }].map((e) => ({
      ...e,
      start: null,
      end: null,
    }));
    return { source, id: source, text: name, triples: [{ subject, relation, object }] };
  };
  const check = (assertion) =>
    fc.assert(
      fc.property(fc.tuple(text, text, text, text), (given) =>
        assertion(
          recordOf(...given),
          given.map((each) => each.toWellFormed()),
        ),
      ),
      { seed: 1, numRuns: 200 },
    );

  it('in GraphML, but for the characters that XML forbids', () =>
    check((record, given) => {
      const { node, edge } = readGraphml(buildGraph([record]));
      const pictures = { '\0': '␀', '\x1b': '␛', '\x1f': '␟', '\uffff': '\ufffd' };
      const subject = node.find(({ id }) => id === edge[0].source);
      expect([subject.name, subject.type, edge[0].relation]).toEqual(
        given
          .slice(0, 3)
          .map((each) => [...each].map((character) => pictures[character] ?? character).join('')),
      );
    }));

  it("in Neo4j's files", () =>
    check((record, [name, type, relation]) => {
      const [nodes, [relationship]] = readNeo4j(buildGraph([record]));
      const node = nodes.find((each) => each['id:ID'] === relationship[':START_ID']);
      expect([node.name, node.type, relationship[':TYPE']]).toEqual([
        name,
        type,
        relation.replaceAll('\0', '␀'),
      ]);
      expect(node[':LABEL'].split(';')).toHaveLength(2);
    }));

  it('in Turtle', () =>
    check((record, [name, , relation, source]) => {
      const { values, statements } = readTurtle(buildGraph([record]));
      const [[subject], [predicate]] = ['subject', 'predicate'].map((role) =>
        values(statements[0], RDF + role),
      );
      expect(values(subject, LABEL)).toEqual([name]);
      expect(values(subject, 'urn:birte:term/source')).toEqual([source]);
      expect(decodeURIComponent(predicate)).toBe(`urn:birte:relation/${relation}`);
    }));

  it('in N-Triples', () =>
    check((record, [name]) => {
      const [fact, label] = new Parser({ format: 'N-Triples' }).parse(
        saved(nTriplesWriter('urn:x:')(record)),
      );
      expect([decodeURIComponent(fact.subject.value), label.object.value]).toEqual([
        `urn:x:entity/${onOneLine(name)}`,
        onOneLine(name),
      ]);
    }));
});

it('gives an untyped entity the same IRI in N-Triples and Turtle', () => {
  const record = marked('[云港市] has ["Orlo"].', [[0, 'a b', 1]]);
  expect([...nTriplesWriter('urn:birte:')(record)]).toEqual([
    '<urn:birte:entity/云港市> <urn:birte:relation/a%20b> <urn:birte:entity/%22Orlo%22> .\n',
    `<urn:birte:entity/云港市> <${LABEL}> "云港市" .\n`,
    `<urn:birte:entity/%22Orlo%22> <${LABEL}> "\\"Orlo\\"" .\n`,
  ]);
  expect(
    readTurtle(buildGraph([record])).values('urn:birte:entity/云港市', 'urn:birte:relation/a%20b'),
  ).toEqual(['urn:birte:entity/%22Orlo%22']);
});

it('keeps the old nodes for Neo4j when the relationships cannot be written', async () => {
  const out = scratchFolder();
  await writeGraph(sample(), { format: 'neo4j', out });
  const before = readFileSync(join(out, 'nodes.csv'), 'utf8');
  rmSync(join(out, 'relationships.csv'));
  mkdirSync(join(out, 'relationships.csv'));
  await expect(writeGraph(buildGraph([]), { format: 'neo4j', out })).rejects.toThrow(
    /Cannot write .*relationships/,
  );
  expect(readFileSync(join(out, 'nodes.csv'), 'utf8')).toBe(before);
  expect(readdirSync(out)).toEqual(['nodes.csv', 'relationships.csv']);
});
