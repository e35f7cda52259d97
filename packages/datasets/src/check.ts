import { type AcrossSplits, compareSplits } from './across-splits.ts';
import type { Example, SplitName } from './example.ts';
import type { Place } from './place.ts';
import { distinctTriples } from './keys.ts';
import { type DataProfile, isAligned, measure, profileOf } from './profile.ts';
import { findSource, readSource } from './source.ts';

/** An entity that is not in its text. */
export interface Unaligned {
  triple: [subject: string, relation: string, object: string];
  role: 'subject' | 'object';
  entity: string;
  cause: string;
}

/** The profile of all the data, and under `splits` that of each split that the files name. */
export interface DataCheck extends DataProfile, AcrossSplits {
  formats: string[];
  splits: Partial<Record<SplitName, DataProfile>>;
  problems: (Place & Unaligned)[];
  notes: string[];
}

/** Tells why a label was not found in this text. */
function causesIn(text: string): (label: string) => string {
  const bare = (each: string): string => each.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');
  const lower = text.toLowerCase();
  const letters = bare(lower);
  return (label) => {
    if (label === '') return 'is empty';
    if (lower.includes(label.toLowerCase())) return 'is in the text only in another letter case';
    const wanted = bare(label.toLowerCase());
    return wanted && letters.includes(wanted)
      ? 'is in the text only with other spaces or punctuation'
      : 'is not in the text';
  };
}

export function findUnaligned({ text, triples }: Example): Unaligned[] {
  if (triples.every(isAligned)) return [];
  const causeOf = causesIn(text);
  return [...distinctTriples(triples).values()].flatMap((triple) =>
    (['subject', 'object'] as const)
      .filter((role) => triple[role].start === null)
      .map((role) => ({
        triple: [triple.subject.text, triple.relation, triple.object.text],
        role,
        entity: triple[role].text,
        cause: causeOf(triple[role].text),
      })),
  );
}

export function describeUnaligned({ role, entity, cause }: Unaligned): string {
  return `the ${role} ${JSON.stringify(entity)} ${cause}`;
}

/** The health of a catalog dataset, a file or a folder, as its files have it. */
export async function checkData(nameOrPath: string): Promise<DataCheck> {
  const { parts, notes } = await readSource(await findSource(nameOrPath));
  const readings = Object.entries(parts).map(([name, reading]) => ({
    name,
    ...reading,
    measures: measure(reading.examples),
  }));
  const named = readings.filter(({ name }) => name !== 'all');
  return {
    formats: [...new Set(readings.flatMap(({ formats }) => formats))],
    ...profileOf(...readings.map(({ measures }) => measures)),
    splits: Object.fromEntries(named.map(({ name, measures }) => [name, profileOf(measures)])),
    ...compareSplits(Object.fromEntries(named.map(({ name, examples }) => [name, examples]))),
    problems: readings.flatMap(({ examples, places }) =>
      examples.flatMap((example, index) =>
        findUnaligned(example).map((problem) => ({ ...places[index], ...problem })),
      ),
    ),
    notes,
  };
}
