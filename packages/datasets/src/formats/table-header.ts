import { UserError } from '@birte/platform';

/** The names that each column may have. DeepKE's offsets count code points, and ours UTF-16 units. */
const spellings = {
  text: ['text', 'sentence'],
  subject: ['subject', 'head'],
  relation: ['relation', 'predicate'],
  object: ['object', 'tail'],
  subjectCodePoint: ['headoffset'],
  objectCodePoint: ['tailoffset'],
  subjectStart: ['subjectstart'],
  objectStart: ['objectstart'],
};
export type Column = keyof typeof spellings;

const required: Column[] = ['text', 'subject', 'relation', 'object'];
const HEADER_WITHIN_LINES = 30;

export interface Header {
  line: number;
  delimiter: string;
  width: number;
  /** Each column's position; -1 for an optional one that is absent. */
  positions: Record<Column, number>;
}

export function columnOf(cell: string): Column | undefined {
  const name = cell.toLowerCase().replace(/[\s"'_-]/g, '');
  return (Object.keys(spellings) as Column[]).find((column) => spellings[column].includes(name));
}

/** Finds the header, which may stand below a title, and with it the delimiter. */
export function findHeader(file: string, content: string): Header {
  const candidates = content.split('\n', HEADER_WITHIN_LINES).flatMap((row, index) =>
    [',', ';', '\t', '|'].map((delimiter) => {
      const columns = row.split(delimiter, 1000).map(columnOf);
      return {
        line: index + 1,
        delimiter,
        columns,
        missing: required.filter((each) => !columns.includes(each)),
      };
    }),
  );
  const [{ line, delimiter, columns, missing }] = candidates.sort(
    (a, b) => a.missing.length - b.missing.length,
  );
  const opening = JSON.stringify(/\S.{0,30}/.exec(content)?.[0]);
  if (missing.length > 2)
    throw new UserError(
      `${file} starts with ${opening}. JSON must start with { or [, and a table needs a header that names text, ` +
        'subject, relation and object. docs/data.md lists the formats.',
    );
  const fault = (cause: string, column: Column): UserError =>
    new UserError(`${file}, line ${line}: the header has ${cause} named ${spellings[column].join(' or ')}.`);
  if (missing.length > 0) throw fault('no column', missing[0]);
  const doubled = columns.find((column, index) => column && columns.indexOf(column) < index);
  if (doubled) throw fault('more than one column', doubled);
  const positions = Object.fromEntries(
    Object.keys(spellings).map((name) => [name, columns.indexOf(name as Column)]),
  );
  return { line, delimiter, width: columns.length, positions: positions as Header['positions'] };
}
