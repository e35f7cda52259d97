// A record as labelling tools see it: spans, and relations between them.
import { type Entity, type Example, UNTYPED } from '@birte/datasets';
import { UserError } from '@birte/platform';

/** The shape of `extract`'s writers. `position` counts records from 1. */
export interface LabellingWriter {
  header: string;
  write(example: Example, position: number): Iterable<string>;
  footer: string;
}

export interface Annotation {
  /** With U+FFFD for each lone surrogate, which the tools' databases refuse. Offsets stay the same. */
  text: string;
  origin: Pick<Example, 'source' | 'id'>;
  spans: { start: number; end: number; label: string; score?: number }[];
  /** Between indices of `spans`. */
  relations: { from: number; to: number; label: string; score?: number }[];
}

/** Gives nothing for a blank text, which has nothing to label. */
export function annotationOf(example: Example, position: number): Annotation | undefined {
  const { text, source, id, entities = [], triples } = example;
  if (!text.trim()) return undefined;
  const spans: Annotation['spans'] = [];
  const byPlace = new Map<string, number[]>();

  function indexOf({ text: name, start, end, type, score }: Entity): number {
    if (start === null || end === null)
      throw new UserError(
        `Record ${position}: ${JSON.stringify(name)} is not in the text, so it cannot be marked.`,
      );
    const label = type?.toWellFormed();
    const here = byPlace.getOrInsert(`${start} ${end}`, []);
    const known = here.find((index) => label === undefined || spans[index].label === label);
    if (known !== undefined) return known;
    here.push(spans.length);
    return spans.push({ start, end, label: label ?? UNTYPED, score }) - 1;
  }

  entities.forEach(indexOf);
  const relations = new Map<string, Annotation['relations'][number]>();
  for (const { subject, relation, object, score } of triples) {
    const [from, to, label] = [indexOf(subject), indexOf(object), relation.toWellFormed()];
    relations.getOrInsert(`${from} ${to} ${label}`, { from, to, label, score });
  }
  return {
    text: text.toWellFormed(),
    origin: { source: source?.toWellFormed(), id: typeof id === 'string' ? id.toWellFormed() : id },
    spans,
    relations: [...relations.values()],
  };
}
