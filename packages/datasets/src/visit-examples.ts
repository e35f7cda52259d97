import type { Example } from './example.ts';
import type { Place } from './place.ts';
import { exampleOf } from './read-file.ts';
import { type ReadRecord, readRecords } from './read-records.ts';
import { describeRemarks, type Remarks } from './remarks.ts';
import { findSplitFiles } from './split-files.ts';

/**
 * Visits the aligned examples of a file, or of every split of a folder, and returns the notes. Our own JSON
 * Lines are never held in memory. Copies of a text are not merged. `stream` is read in place of the file.
 */
export async function visitExamples(
  path: string,
  visit: (example: Example, place: Place) => void,
  { stream }: { stream?: AsyncIterable<Buffer> } = {},
): Promise<string[]> {
  const { files, notes } = stream ? { files: { all: [path] }, notes: [] } : findSplitFiles(path);
  const remarks: Remarks = new Map();
  const visitRecord = (record: ReadRecord): void => {
    const example = exampleOf(record, remarks);
    if (example) visit(example, record.place);
  };
  for (const file of Object.values(files).flat()) await readRecords(file, remarks, visitRecord, { stream });
  return [...notes, ...describeRemarks(remarks)];
}
