// The output formats of `extract`.
import { type CsvLayout, csvWriter } from './csv.ts';
import { jsonLinesWriter } from './json-lines.ts';
import type { Writer } from './writer.ts';

export const outputFormats = ['jsonl', 'csv', 'ntriples', 'doccano', 'label-studio'] as const;
export type OutputFormat = (typeof outputFormats)[number];

export interface WriterOptions extends CsvLayout {
  /** Begins each IRI of N-Triples. */
  base: string;
}

/** A writer serves one output. */
export async function writerOf(format: OutputFormat, options: WriterOptions): Promise<Writer> {
  if (format === 'jsonl') return jsonLinesWriter();
  if (format === 'csv') return csvWriter(options);
  if (format === 'ntriples') {
    const { nTriplesWriter } = await import('@birte/knowledge-graph');
    return { header: '', write: nTriplesWriter(options.base), footer: '', takesParts: true };
  }
  const { doccanoWriter, labelStudioWriter } = await import('@birte/labelling');
  return format === 'doccano' ? doccanoWriter() : labelStudioWriter();
}
