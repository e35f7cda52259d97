import { type AcrossSplits, compareSplits } from './across-splits.ts';
import type { Example, SplitName } from './example.ts';
import { entitiesOf } from './labels.ts';
import { occurrenceFinder } from './occurrences.ts';
import type { Place } from './place.ts';
import { distinctTriples } from './keys.ts';
import { type DataProfile, type Flaw, isAligned, measure, type Measures, profileOf } from './profile.ts';
import type { Reading } from './read-file.ts';
import { findSource, readSource } from './source.ts';

/** An entity that is not in its text. */
export interface Unaligned {
  triple: [subject: string, relation: string, object: string];
  role: 'subject' | 'object';
  entity: string;
  cause: string;
}

/** A record behind one of the other counts. `reading` is something that a reader left out or changed. */
export interface Fault extends Place {
  kind: Flaw | 'absentEntity' | 'sharedTexts' | 'unseenRelations' | 'reading';
  detail: string;
}

/** The profile of all the data, and under `splits` that of each split that the files name. */
export interface DataCheck extends DataProfile, AcrossSplits {
  formats: string[];
  splits: Partial<Record<SplitName, DataProfile>>;
  problems: (Place & Unaligned)[];
  faults: Fault[];
  /** Most frequent first. Empty where the data has no entity types. */
  typeCounts: { type: string; entities: number }[];
  notes: string[];
}

/** Tells why a label was not found in this text. */
function causesIn(text: string, labels: string[]): (label: string) => string {
  const lower = (each: string): string => each.toLowerCase();
  const bare = (each: string): string =>
    lower(each)
      .normalize('NFKC')
      .replace(/[^\p{L}\p{N}]/gu, '');
  const [inLower, inLetters] = [lower, bare].map((form) => {
    const find = occurrenceFinder(form(text), () => labels.map(form));
    return (label: string): boolean => find(form(label)).length > 0;
  });
  return (label) => {
    if (label === '') return 'is empty';
    if (inLower(label)) return 'is in the text only in another letter case';
    return inLetters(label) ? 'is in the text only with other spaces or punctuation' : 'is not in the text';
  };
}

export function findUnaligned({ text, triples }: Example): Unaligned[] {
  if (triples.every(isAligned)) return [];
  const causeOf = causesIn(
    text,
    entitiesOf({ triples }).flatMap(({ text, start }) => (start === null ? [text] : [])),
  );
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

const flaws: Record<Flaw, string> = {
  accentDiffers: 'a label has other accents than the text',
  insideWord: 'an entity starts or ends inside a word',
  unreachable: 'the nearest decoder cannot return an entity, as it overlaps another or is no whole word',
};

function faultsOf({ places, examples, remarks }: Reading, { flawed }: Measures): Fault[] {
  return [
    ...flawed.map(({ index, flaw, triple: { subject, relation, object } }): Fault => ({
      ...places[index],
      kind: flaw,
      detail: `${flaws[flaw]}, in ${JSON.stringify([subject.text, relation, object.text])}`,
    })),
    ...examples.flatMap(({ entities = [] }, index) =>
      entities
        .filter(({ start }) => start === null)
        .map(({ text, type }): Fault => ({
          ...places[index],
          kind: 'absentEntity',
          detail: `the entity ${JSON.stringify(text)} (${type}) is not in the text`,
        })),
    ),
    ...remarks
      .values()
      .filter(({ level }) => level === 'fault')
      .flatMap(({ what, places }) =>
        places.map((place): Fault => ({ ...place, kind: 'reading', detail: `one of the ${what}` })),
      ),
  ];
}

function countTypes(examples: Example[]): DataCheck['typeCounts'] {
  const byType = Map.groupBy(
    examples.flatMap(({ entities = [] }) => entities),
    ({ type }) => type!,
  );
  return Array.from(byType, ([type, { length }]) => ({ type, entities: length })).sort(
    (a, b) => b.entities - a.entities || (a.type < b.type ? -1 : 1),
  );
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
  const faults = readings.flatMap((reading) => faultsOf(reading, reading.measures));
  const across = compareSplits(
    Object.fromEntries(named.map(({ name, examples }) => [name, examples])),
    (split, index, found) =>
      faults.push({
        ...parts[split]!.places[index],
        ...('alsoIn' in found
          ? { kind: 'sharedTexts', detail: `the text is also in ${found.alsoIn}` }
          : {
              kind: 'unseenRelations',
              detail: `train lacks the relation ${JSON.stringify(found.relation)}`,
            }),
      }),
  );
  return {
    formats: [...new Set(readings.flatMap(({ formats }) => formats))],
    ...profileOf(...readings.map(({ measures }) => measures)),
    splits: Object.fromEntries(named.map(({ name, measures }) => [name, profileOf(measures)])),
    ...across,
    typeCounts: countTypes(readings.flatMap(({ examples }) => examples)),
    problems: readings.flatMap(({ examples, places }) =>
      examples.flatMap((example, index) =>
        findUnaligned(example).map((problem) => ({ ...places[index], ...problem })),
      ),
    ),
    faults,
    notes,
  };
}
