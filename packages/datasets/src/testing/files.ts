import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';

/** A scratch folder with these files. Content that is no string or buffer is written as JSON. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

export const fileWith = (content, name = 'data.json') => join(folderWith({ [name]: content }), name);

/** A record in the `triple_list` form. */
export const record = (text, ...triples) => ({ text, triple_list: triples });

/** Distinct records with one triple each. */
export const records = (count, from = 0) =>
  Array.from({ length: count }, (_, index) =>
    record(`Mira joined Orlo${from + index}.`, ['Mira', 'joined', `Orlo${from + index}`]),
  );

/** Triples in short, as `subject@start relation object@start`. */
export const brief = ({ triples }) =>
  triples.map(
    ({ subject, relation, object }) =>
      `${subject.text}@${subject.start} ${relation} ${object.text}@${object.start}`,
  );
