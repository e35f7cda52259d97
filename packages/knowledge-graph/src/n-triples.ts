import type { Example } from '@birte/datasets';
import { Writer } from 'n3';
import { iriMaker, LABEL, textLiteral } from './rdf-terms.ts';

/** Gives a record's distinct N-Triples lines: each triple, and a label for each of its entities. */
export function nTriplesWriter(base: string): (example: Example) => Iterable<string> {
  const iri = iriMaker(base);
  const writer = new Writer({ format: 'N-Triples' });
  return ({ triples }) =>
    new Set(
      triples.flatMap(({ subject, relation, object }) => [
        writer.quadToString(
          iri('entity', subject.text),
          iri('relation', relation),
          iri('entity', object.text),
        ),
        ...[subject, object].map(({ text }) =>
          writer.quadToString(iri('entity', text), LABEL, textLiteral(text)),
        ),
      ]),
    );
}
