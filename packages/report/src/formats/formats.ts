import type { Edition } from '../edition.ts';
import type { Table } from '../table.ts';
import { toCsv } from './csv.ts';
import { toLatex } from './latex.ts';
import { toMarkdown } from './markdown.ts';

/** A table in each format, for its files and for the page to copy. */
export function formatsOf(
  table: Table,
  { label, profile }: Edition,
): { name: string; extension: string; text: string }[] {
  return [
    { name: 'LaTeX', extension: 'tex', text: toLatex(table, label) },
    { name: 'Markdown', extension: 'md', text: toMarkdown(table, label) },
    { name: 'CSV', extension: 'csv', text: toCsv(table, profile) },
  ];
}
