// The output formats of `extract`. None remembers an earlier line, so memory does not grow with the input.
import { type Example, toJsonLine } from '@birte/datasets';
import { UserError } from '@birte/platform';
import { stringify } from 'csv-stringify/sync';

export const outputFormats = ['jsonl', 'csv', 'ntriples'] as const;

export interface Writer {
  header: string;
  /** The output for the input's line of this number, in pieces of modest size. */
  write(example: Example, line: number): Iterable<string>;
}

/** What a spreadsheet's cell holds. A longer text is not repeated in each of its rows. */
const MOST_CELL_CHARACTERS = 32_767;
const LABEL = '<http://www.w3.org/2000/01/rdf-schema#label>';

function csvRow(cells: unknown[]): string {
  return stringify([cells], { escape_formulas: true });
}

const csv: Writer = {
  header: 'line,subject,relation,object,score,subject_start,subject_end,object_start,object_end,text\n',
  *write({ text, triples }, line) {
    const shown = text.length > MOST_CELL_CHARACTERS ? '' : text;
    if (triples.length === 0 && text.trim()) yield csvRow([line, ...Array<null>(8).fill(null), shown]);
    for (const { subject, relation, object, score } of triples) {
      const offsets = [subject.start, subject.end, object.start, object.end];
      yield csvRow([line, subject.text, relation, object.text, score, ...offsets, shown]);
    }
  },
};

/** Letters and digits of any script may stand in an IRI. The rest is percent-encoded. */
function iriSegment(name: string): string {
  return name
    .normalize()
    .replace(/[^\p{L}\p{N}_~.-]+/gu, (run) =>
      Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'),
    );
}

function nTriples(base: string): Writer {
  if (!/^[a-z][a-z\d+.-]*:[^\s\p{Cc}<>"{}|^`\\]*$/iu.test(base) || !/[/#:]$/.test(base))
    throw new UserError(
      `--base must be an IRI that ends in /, # or :, such as https://example.org/, and "${base}" is not.`,
    );
  const iri = (kind: string, name: string): string => `<${base}${kind}/${iriSegment(name)}>`;
  return {
    header: '',
    write: ({ triples }) =>
      new Set(
        triples.flatMap(({ subject, relation, object }) => [
          `${iri('entity', subject.text)} ${iri('relation', relation)} ${iri('entity', object.text)} .\n`,
          // Every escape that JSON writes means the same in N-Triples.
          ...[subject, object].map(
            ({ text }) => `${iri('entity', text)} ${LABEL} ${JSON.stringify(text)} .\n`,
          ),
        ]),
      ),
  };
}

/** `base` begins each IRI of N-Triples. */
export function writerOf(format: (typeof outputFormats)[number], base: string): Writer {
  if (format === 'ntriples') return nTriples(base);
  return format === 'csv' ? csv : { header: '', write: (example) => [toJsonLine(example)] };
}
