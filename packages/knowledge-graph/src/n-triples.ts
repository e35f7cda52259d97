import { type Example, onOneLine } from '@birte/datasets';
import { iriMaker, literal, RDFS } from './rdf-terms.ts';

/** Gives a record's distinct N-Triples lines: each triple, and a label for each of its entities. */
export function nTriplesWriter(base: string): (example: Example) => Iterable<string> {
  const iri = iriMaker(base);
  return ({ triples }) =>
    new Set(
      triples.flatMap(({ subject, relation, object }) => {
        const [from, to] = [subject, object].map(({ text }) => onOneLine(text));
        return [
          `${iri('entity', from)} ${iri('relation', relation)} ${iri('entity', to)} .\n`,
          ...[from, to].map((name) => `${iri('entity', name)} <${RDFS}label> ${literal(name)} .\n`),
        ];
      }),
    );
}
