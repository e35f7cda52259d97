// An edge is a plain statement, and an rdf:Statement that holds what is known of it. RDF 1.2's shorter
// annotations are not yet read by every parser.
import { DataFactory, type Literal, type NamedNode, type Quad_Object, type Quad_Subject, Writer } from 'n3';
import type { GraphNode, KnowledgeGraph, Support } from './knowledge-graph.ts';
import { DEFAULT_BASE, iriMaker, LABEL, RDFS, textLiteral } from './rdf-terms.ts';

const { blankNode, literal, namedNode } = DataFactory;
const prefixes = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: RDFS,
  skos: 'http://www.w3.org/2004/02/skos/core#',
  birte: 'urn:birte:term/',
};

function terms<Name extends string>(namespace: string, ...names: Name[]): Record<Name, NamedNode> {
  return Object.fromEntries(names.map((name) => [name, namedNode(namespace + name)])) as Record<
    Name,
    NamedNode
  >;
}

const rdf = terms(prefixes.rdf, 'type', 'Statement', 'subject', 'predicate', 'object');
const skos = terms(prefixes.skos, 'altLabel');
const xsd = terms('http://www.w3.org/2001/XMLSchema#', 'integer', 'double');
const own = terms(prefixes.birte, 'count', 'score', 'source', 'evidence', 'text', 'id', 'start', 'end');
const { Entity, Value, Mention } = terms(prefixes.birte, 'Entity', 'Value', 'Mention');
const kindClasses = { entity: Entity, value: Value, mention: Mention };

const integer = (value: number): Literal => literal(String(value), xsd.integer);
const double = (value: number): Literal => literal(value.toExponential(), xsd.double);

/** The pieces of a Turtle file. `base` begins the IRIs of nodes, types and relations. */
export function* toTurtle({ nodes, edges }: KnowledgeGraph, base = DEFAULT_BASE): Generator<string> {
  const iri = iriMaker(base);
  const labels = new Map<string, NamedNode>();
  const labelIri = (kind: 'type' | 'relation', name: string): NamedNode =>
    labels.getOrInsertComputed(kind + name, () => iri(kind, name));
  let written = '';
  const writer = new Writer({ write: (piece: string) => (written += piece) }, { prefixes, end: false });
  const state = (subject: Quad_Subject, predicate: NamedNode, object: Quad_Object): void =>
    writer.addQuad(subject, predicate, object);

  function take(): string {
    const piece = written;
    written = '';
    return piece;
  }

  function iriOf({ id, kind, type, name }: GraphNode): NamedNode {
    if (kind !== 'entity') return iri(kind, `n${id}`);
    return type ? iri(kind, type, name) : iri(kind, name);
  }

  function stateSupport(subject: Quad_Subject, { count, score, sources }: Support): void {
    state(subject, own.count, integer(count));
    if (score !== undefined) state(subject, own.score, double(score));
    for (const source of sources) state(subject, own.source, textLiteral(source));
  }

  for (const node of nodes) {
    const subject = iriOf(node);
    state(subject, rdf.type, kindClasses[node.kind]);
    if (node.type) state(subject, rdf.type, labelIri('type', node.type));
    state(subject, LABEL, textLiteral(node.name));
    for (const alias of node.aliases) state(subject, skos.altLabel, textLiteral(alias));
    stateSupport(subject, node);
    yield take();
  }
  for (const [index, edge] of edges.entries()) {
    const [subject, object] = [iriOf(nodes[edge.subject]), iriOf(nodes[edge.object])];
    const [relation, statement] = [labelIri('relation', edge.relation), blankNode(`e${index}`)];
    state(subject, relation, object);
    state(statement, rdf.type, rdf.Statement);
    state(statement, rdf.subject, subject);
    state(statement, rdf.predicate, relation);
    state(statement, rdf.object, object);
    stateSupport(statement, edge);
    const passages = edge.evidence.map((_, rank) => blankNode(`e${index}p${rank}`));
    for (const passage of passages) state(statement, own.evidence, passage);
    edge.evidence.forEach(({ text, source, id, start, end, score }, rank) => {
      const passage = passages[rank];
      state(passage, own.text, textLiteral(text));
      if (source !== undefined) state(passage, own.source, textLiteral(source));
      if (id !== undefined) state(passage, own.id, textLiteral(String(id)));
      state(passage, own.start, integer(start));
      state(passage, own.end, integer(end));
      if (score !== undefined) state(passage, own.score, double(score));
    });
    yield take();
  }
  writer.end();
  yield take();
}
