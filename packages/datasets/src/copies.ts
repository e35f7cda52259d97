// Labelling tools export a copy of each text for each annotator. The copies make one example.
import { alignExample } from './align.ts';
import { distinctTriples } from './keys.ts';
import { plainForm } from './mentions.ts';
import type { ReadRecord } from './read-records.ts';
import { addRemark, type Remarks } from './remarks.ts';

/** Adds to the first copy what only the second has. Returns whether they agreed. */
function absorb(first: ReadRecord, second: ReadRecord): boolean {
  const { example } = first;
  const other = alignExample({ ...second.example, text: example.text });
  const [known, offered] = [example, other].map(({ triples }) => distinctTriples(triples, 'boundary'));
  const added = [...offered].flatMap(([key, triple]) => (known.has(key) ? [] : [triple]));
  const entities = [...(example.entities ?? []), ...(other.entities ?? [])];
  first.example = alignExample({ ...example, entities, triples: [...example.triples, ...added] });
  first.wasSearched ||= second.wasSearched;
  return added.length === 0 && known.size === offered.size;
}

/**
 * Joins the records that have the same text and either lie in different files or are marked as copies.
 * Within one file a repeated text is otherwise an example of its own, as the benchmarks count it.
 */
export function mergeCopies(records: ReadRecord[], remarks: Remarks): ReadRecord[] {
  if (records.every(({ place, copy }) => copy === undefined && place.file === records[0].place.file))
    return records;
  const merged = new Set<ReadRecord>();
  for (const [first, ...later] of Map.groupBy(records, ({ example }) => plainForm(example.text)).values()) {
    const isCopy = ({ place, copy }: ReadRecord): boolean =>
      place.file !== first.place.file || (copy !== undefined && copy === first.copy);
    const copies = [first, ...later.filter(isCopy)];
    const kept = copies.find(({ status }) => !status) ?? first;
    for (const copy of copies.filter((each) => each !== kept)) {
      merged.add(copy);
      if (kept.status) continue;
      if (copy.status)
        addRemark(
          remarks,
          'unlabelled copies of a text that disagree with a labelled one, which was read',
          copy.place,
          'change',
        );
      else if (absorb(kept, copy))
        addRemark(remarks, 'copies of a text with the same triples, read once', copy.place, 'change');
      else
        addRemark(
          remarks,
          'copies of a text that disagree with an earlier one, read as the triples of both',
          copy.place,
        );
    }
  }
  return records.filter((record) => !merged.has(record));
}
