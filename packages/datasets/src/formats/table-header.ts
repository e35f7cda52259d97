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
  subjectType: ['subjecttype', 'headtype'],
  objectType: ['objecttype', 'tailtype'],
  predicted: ['predictedrelation', 'predrelation', 'relationpred', 'prediction', 'predicted', 'pred'],
  id: ['id'],
  // `extract` writes these too.
  line: ['line'],
  source: ['source'],
  score: ['score'],
};
export type Column = keyof typeof spellings;

const columnsByName = new Map(
  Object.entries(spellings).flatMap(([column, names]) =>
    names.map((name) => [name, column as Column] as const),
  ),
);

export function columnOf(cell: string): Column | undefined {
  return cell.length > 100 ? undefined : columnsByName.get(cell.toLowerCase().replace(/[\s"'*`_-]/g, ''));
}

/** The required columns that a row does not name. */
export function missingFrom(cells: string[], required: Column[]): Column[] {
  const columns = cells.map(columnOf);
  return required.filter((column) => !columns.includes(column));
}

/** What each column of a header is, where we know it. */
export type Header = (Column | undefined)[];

export function readHeader(file: string, line: number, cells: string[], required: Column[]): Header {
  const fault = (cause: string, column: Column): UserError =>
    new UserError(`${file}, line ${line}: the header has ${cause} named ${spellings[column].join(' or ')}.`);
  const [missing] = missingFrom(cells, required);
  if (missing) throw fault('no column', missing);
  const columns = cells.map(columnOf);
  const doubled = required.find((column) => columns.indexOf(column) !== columns.lastIndexOf(column));
  if (doubled) throw fault('more than one column', doubled);
  return columns;
}

/** Whether `extract` wrote the table. */
export function isOurs(header: Header): boolean {
  return header.includes('score') && header.includes('subjectStart');
}
