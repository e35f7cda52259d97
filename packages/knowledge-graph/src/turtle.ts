// An edge is a plain statement, and an rdf:Statement that holds what is known of it, as RDF 1.2's shorter
// annotations are not yet read by every parser. That makes some twenty statements for each edge, which a
// general RDF writer such as N3.js takes too long to abbreviate one by one.
import type { Evidence, GraphNode, KnowledgeGraph, Support } from './knowledge-graph.ts';
import { kindClasses } from './node-kind.ts';
import { DEFAULT_BASE, iriMaker, literal, RDFS } from './rdf-terms.ts';

const prefixes = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: RDFS,
  skos: 'http://www.w3.org/2004/02/skos/core#',
  birte: 'urn:birte:term/',
};

/** Goes on with the subject in hand. */
function texts(predicate: string, values: readonly string[]): string {
  return values.length === 0 ? '' : ` ;\n  ${predicate} ${values.map(literal).join(', ')}`;
}

/** With an exponent, a number is an xsd:double. */
function scored(score: number | undefined): string {
  return score === undefined ? '' : ` ; birte:score ${score.toExponential()}`;
}

function supported({ count, score, sources }: Support): string {
  return `birte:count ${count}${scored(score)}${texts('birte:source', sources)}`;
}

function passage({ text, source, id, start, end, score }: Evidence): string {
  const origin =
    (source === undefined ? '' : ` ; birte:source ${literal(source)}`) +
    (id === undefined ? '' : ` ; birte:id ${literal(String(id))}`);
  return `[ birte:text ${literal(text)}${origin} ; birte:start ${start} ; birte:end ${end}${scored(score)} ]`;
}

/** The pieces of a Turtle file. `base` begins the IRIs of nodes, types and relations. */
export function* toTurtle({ nodes, edges }: KnowledgeGraph, base = DEFAULT_BASE): Generator<string> {
  const iri = iriMaker(base);
  const labels = new Map<string, string>();
  const labelIri = (kind: 'type' | 'relation', name: string): string =>
    labels.getOrInsertComputed(kind + name, () => iri(kind, name));

  function iriOf({ id, kind, type, name }: GraphNode): string {
    if (kind !== 'entity') return iri(kind, `n${id}`);
    return type ? iri(kind, type, name) : iri(kind, name);
  }

  for (const [prefix, namespace] of Object.entries(prefixes)) yield `@prefix ${prefix}: <${namespace}> .\n`;
  for (const node of nodes) {
    const classes = `birte:${kindClasses[node.kind]}${node.type ? `, ${labelIri('type', node.type)}` : ''}`;
    const names = `rdfs:label ${literal(node.name)}${texts('skos:altLabel', node.aliases)}`;
    yield `\n${iriOf(node)} a ${classes} ;\n  ${names} ;\n  ${supported(node)} .\n`;
  }
  for (const edge of edges) {
    const [subject, object] = [iriOf(nodes[edge.subject]), iriOf(nodes[edge.object])];
    const relation = labelIri('relation', edge.relation);
    yield (
      `\n${subject} ${relation} ${object} .\n` +
      `[] a rdf:Statement ; rdf:subject ${subject} ; rdf:predicate ${relation} ; rdf:object ${object} ;\n` +
      `  ${supported(edge)} ;\n  birte:evidence ${edge.evidence.map(passage).join(',\n    ')} .\n`
    );
  }
}
