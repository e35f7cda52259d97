import type { Example } from '@birte/datasets';
import { iriMaker, literal, RDFS } from './rdf-terms.ts';

/** Gives a record's distinct N-Triples lines: each triple, and a label for each of its entities. */
export function nTriplesWriter(base: string): (example: Example) => Iterable<string> {
  const iri = iriMaker(base);
  return ({ triples }) =>
    new Set(
      triples.flatMap(({ subject, relation, object }) => [
        `${iri('entity', subject.text)} ${iri('relation', relation)} ${iri('entity', object.text)} .\n`,
        ...[subject, object].map(({ text }) => `${iri('entity', text)} <${RDFS}label> ${literal(text)} .\n`),
      ]),
    );
}
