import { type Entity, type Example, onOneLine, type Triple } from '@birte/datasets';
import { stringify } from 'csv-stringify/sync';
import type { Writer } from './writer.ts';

/** What a spreadsheet's cell holds. A longer text is not repeated in each of its rows. */
const MOST_CELL_CHARACTERS = 32_767;
const TRIPLE_COLUMNS = [
  'subject',
  'relation',
  'object',
  'score',
  'subject_start',
  'subject_end',
  'object_start',
  'object_end',
];

export interface CsvLayout {
  /** Each text is a line of one input. Its rows have its number and the line, in place of its source and the evidence. */
  isLines: boolean;
  isTyped: boolean;
}

const row = (cells: unknown[]): string => stringify([cells], { escape_formulas: true });
const fitting = (text: string): string => (text.length > MOST_CELL_CHARACTERS ? '' : text);

export function csvWriter({ isLines, isTyped }: CsvLayout): Writer {
  const types = isTyped ? ['subject_type', 'object_type'] : [];

  function tripleCells({ subject, relation, object, score }: Triple, offset: number): unknown[] {
    const offsets = ({ start, end }: Entity): number[] => [start! + offset, end! + offset];
    return [
      onOneLine(subject.text),
      relation,
      onOneLine(object.text),
      score,
      ...offsets(subject),
      ...offsets(object),
    ];
  }

  function contextOf({ text }: Example, triple?: Triple): string {
    if (isLines) return fitting(text);
    return triple?.evidence ? fitting(onOneLine(text.slice(triple.evidence.start, triple.evidence.end))) : '';
  }

  let hasRow = false;
  return {
    header: row([
      ...(isLines ? ['line'] : ['source', 'id']),
      ...TRIPLE_COLUMNS,
      isLines ? 'text' : 'evidence',
      ...types,
    ]),
    *write(example, position, part) {
      const origin = isLines ? [position] : [example.source, example.id];
      hasRow = example.triples.length > 0 || (hasRow && part !== undefined && part.offset > 0);
      for (const triple of example.triples)
        yield row([
          ...origin,
          ...tripleCells(triple, part?.offset ?? 0),
          contextOf(example, triple),
          ...(isTyped ? [triple.subject.type, triple.object.type] : []),
        ]);
      if (!hasRow && (part ? part.isLast : example.text.trim()))
        yield row([
          ...origin,
          ...TRIPLE_COLUMNS.map(() => null),
          contextOf(example),
          ...types.map(() => null),
        ]);
    },
    footer: '',
    takesParts: true,
  };
}
