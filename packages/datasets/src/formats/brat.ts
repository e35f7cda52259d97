// brat's standoff format: NAME.ann beside NAME.txt. Offsets count code points, end exclusive.
import { existsSync } from 'node:fs';
import { UserError } from '@birte/platform';
import type { Entity, Triple } from '../example.ts';
import { evidentUnit } from '../offset-units.ts';
import { joinBlocks, readBlocks, readLines } from '../text-file.ts';
import { entity, type Given, type Note, type Sink } from './format.ts';

/** A relation, or an event's argument, between two ids. */
interface Link {
  from: string;
  relation: string;
  to: string;
}

interface Annotations {
  spans: Map<string, Entity>;
  /** Each event's trigger, which stands for the event. */
  triggers: Map<string, string>;
  links: (Link & { line: number })[];
}

export function bratTextFile(annotationFile: string): string {
  return annotationFile.replace(/\.ann$/i, '.txt');
}

/** The annotation file, given either file of a brat document. */
export function bratAnnotationFile(file: string): string | null {
  if (/\.ann$/i.test(file)) return file;
  const sibling = file.replace(/\.txt$/i, '.ann');
  return sibling !== file && existsSync(sibling) ? sibling : null;
}

const SUBJECT_ROLE = /^(subj|subject|head|from|source|agent)$/i;
const OBJECT_ROLE = /^(obj|object|tail|to|target)$/i;

/** Whether the role that is written second is the subject's. Undefined where the names do not say. */
function isReversed(first: string, second: string): boolean | undefined {
  const [one, other] = [first, second].map((role) => /^(\D*)(\d+)$/.exec(role));
  if (one && other && one[1].toLowerCase() === other[1].toLowerCase())
    return Number(one[2]) > Number(other[2]);
  if (SUBJECT_ROLE.test(first) || OBJECT_ROLE.test(second)) return false;
  return SUBJECT_ROLE.test(second) || OBJECT_ROLE.test(first) || undefined;
}

/** brat numbers a repeated role: Theme, Theme2. */
function argumentsOf(event: string, written: string): Link[] {
  const pairs = Array.from(written.matchAll(/([^\s:]+):(\S+)/g), ([, role, id]) => ({ role, id }));
  const roles = new Set(pairs.map(({ role }) => role));
  return pairs.map(({ role, id }) => {
    const unnumbered = role.replace(/\d+$/, '');
    return { from: event, relation: roles.has(unnumbered) ? unnumbered : role, to: id };
  });
}

async function readAnnotations(file: string, sink: Sink): Promise<Annotations> {
  const found: Annotations = { spans: new Map(), triggers: new Map(), links: [] };
  /** Where role names do not say which is the subject's, a relation keeps the order of its first line. */
  const firstRoles = new Map<string, string>();
  let line = 0;
  const note: Note = (what, level) => sink.note(what, { file, record: 1, line }, level);
  for await (const row of readLines(file)) {
    line++;
    const span = /^(T\S*)\t(\S+) (\d+) ((?:\d+;\d+ )*)(\d+)\t(.*)/s.exec(row);
    const event = /^(E\S*)\t[^\s:]+:(\S+)(.*)/.exec(row);
    const relation = /^R\S*\t(\S+) +([^\s:]+):(\S+) +([^\s:]+):(\S+)/.exec(row);
    if (span) {
      const [, id, type, start, gaps, end, label] = span;
      if (gaps) note('discontinuous entities, each read as one span');
      const ends = `${start} ${gaps}${end}`
        .split(/[ ;]/)
        .map(Number)
        .sort((a, b) => a - b);
      found.spans.set(id, entity(gaps ? '' : label, ends[0], ends.at(-1), type));
    } else if (event) {
      found.triggers.set(event[1], event[2]);
      for (const link of argumentsOf(event[1], event[3])) {
        note('event arguments', 'quiet');
        found.links.push({ ...link, line });
      }
    } else if (relation) {
      const [, name, firstRole, first, secondRole, second] = relation;
      const reversed =
        isReversed(firstRole, secondRole) ??
        (firstRole !== secondRole && firstRoles.getOrInsert(name, firstRole) === secondRole);
      if (reversed) note('relations that name their object first', 'quiet');
      const [from, to] = reversed ? [second, first] : [first, second];
      found.links.push({ from, relation: name, to, line });
    } else if (row.startsWith('*\t')) {
      note('equivalences that were not read as triples');
    } else if (row.trim() && !/^[AMN#]\S*\t/.test(row)) {
      throw new UserError(`${file}, line ${line}: this is no brat annotation. Is the file cut short?`);
    }
  }
  return found;
}

export async function readBrat(file: string, sink: Sink): Promise<void> {
  const { spans, triggers, links } = await readAnnotations(file, sink);
  const saved = await joinBlocks(file, readBlocks(bratTextFile(file)));
  const triples = links.map(({ from, relation, to, line }): Triple => {
    const [subject, object] = [from, to].map((id) => {
      const mention = spans.get(triggers.get(id) ?? id);
      if (!mention) throw new UserError(`${file}, line ${line}: this names ${id}, which is not there.`);
      return mention;
    });
    return { subject, relation, object };
  });
  const entities = [...spans.values()];
  const units = ['code points'] as const;
  // Git and editors change line ends after the labelling. This gives the text as it was labelled.
  const spelt = entities.filter(({ text }) => text !== '');
  const fits = (text: string): boolean =>
    evidentUnit({ text, entities: spelt, triples: [], units }) !== undefined;
  const text = ['\n', '\r\n'].map((end) => saved.replace(/\r\n?|\n/g, end)).find(fits) ?? saved;
  const status: Given['status'] = spans.size === 0 ? 'unlabelled' : undefined;
  sink.emit({ text, entities, triples, units, trustsOffsets: true, status }, { file, record: 1, line: 1 });
}
