import type { Entity, Example, Triple } from '@birte/datasets';
import { nameKey, plainName } from './names.ts';
import type { kindFinder, NodeKind } from './node-kind.ts';
import { ownCopy } from './own-copy.ts';

const CONTEXT_CHARACTERS = 60;

/** An entity at one place of one record. */
export interface Mention {
  /** As in the record, and as the graph may keep it. */
  given: string;
  spelling: string;
  key: string;
  type?: string;
  score?: number;
  kind: NodeKind;
  /** The triples that it is in. */
  links: Link[];
}

export interface Link {
  triple: Triple;
  subject: Mention;
  object: Mention;
}

/** A record's distinct mentions, and its triples between them. */
export function linkMentions(
  { text, entities = [], triples }: Example,
  kindOf: ReturnType<typeof kindFinder>,
): { mentions: Mention[]; links: Link[] } {
  const byPlace = new Map<number | string, Mention[]>();
  const mentions: Mention[] = [];

  function mentionOf({ text: given, start, end, type, score }: Entity): Mention {
    const here = byPlace.getOrInsert(start ?? given, []);
    const known = here.find((each) => each.given === given && (type === undefined || each.type === type));
    if (known) return known;
    const spelling = ownCopy(given);
    const name = plainName(spelling);
    const key = nameKey(name);
    const kind = kindOf(name, key, type, {
      before: start === null ? '' : text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start),
      after: end === null ? '' : text.slice(end, end + CONTEXT_CHARACTERS),
    });
    const mention: Mention = { given, spelling, key, type, score, kind, links: [] };
    here.push(mention);
    mentions.push(mention);
    return mention;
  }

  for (const entity of entities) mentionOf(entity);
  const links = triples.map((triple) => {
    const link = { triple, subject: mentionOf(triple.subject), object: mentionOf(triple.object) };
    link.subject.links.push(link);
    link.object.links.push(link);
    return link;
  });
  return { mentions, links };
}
