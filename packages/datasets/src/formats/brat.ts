// brat's standoff format: NAME.ann beside NAME.txt. Offsets count code points, end exclusive.
import { UserError } from '@birte/platform';
import type { Entity, Triple } from '../example.ts';
import { joinBlocks, readBlocks, readLines } from '../text-file.ts';
import { type Emit, entity, type Note } from './format.ts';
import { fromCodePoints, holdsItsText } from './offsets.ts';

interface Annotations {
  /** `label` is null for a discontinuous entity, which is read from its first start to its last end. */
  spans: Map<string, { start: number; end: number; label: string | null }>;
  /** Each event's trigger, which stands for the event in a relation. */
  triggers: Map<string, string>;
  relations: { from: string; relation: string; to: string; line: number }[];
}

export function bratTextFile(annotationFile: string): string {
  return annotationFile.replace(/\.ann$/i, '.txt');
}

async function readAnnotations(file: string, note: Note): Promise<Annotations> {
  const found: Annotations = { spans: new Map(), triggers: new Map(), relations: [] };
  let line = 0;
  for await (const row of readLines(file)) {
    line++;
    const span = /^(T\S*)\t\S+ (\d+) ((?:\d+;\d+ )*)(\d+)\t(.*)/s.exec(row);
    const event = /^(E\S*)\t[^\s:]+:(\S+)(.*)/.exec(row);
    const relation = /^R\S*\t(\S+) [^\s:]+:(\S+) [^\s:]+:(\S+)/.exec(row);
    if (span) {
      if (span[3]) note('discontinuous entities, each read as one span');
      found.spans.set(span[1], {
        start: Number(span[2]),
        end: Number(span[4]),
        label: span[3] ? null : span[5],
      });
    } else if (event) {
      if (event[3].trim()) note('events whose arguments were not read as triples');
      found.triggers.set(event[1], event[2]);
    } else if (relation) {
      found.relations.push({ from: relation[2], relation: relation[1], to: relation[3], line });
    } else if (row.startsWith('*\t')) {
      note('equivalences that were not read as triples');
    } else if (row.trim() && !/^[AMN#]\S*\t/.test(row)) {
      throw new UserError(`${file}, line ${line}: this is no brat annotation. Is the file cut short?`);
    }
  }
  return found;
}

function mentionsIn(text: string, spans: Annotations['spans']): Map<string, Entity> {
  const at = fromCodePoints(text);
  return new Map(
    [...spans].map(([id, { start, end, label }]) => [
      id,
      entity(label ?? text.slice(at(start), at(end)), at(start), at(end)),
    ]),
  );
}

export async function readBrat(file: string, emit: Emit, note: Note): Promise<void> {
  const { spans, triggers, relations } = await readAnnotations(file, note);
  const saved = await joinBlocks(file, readBlocks(bratTextFile(file)));
  // Git and editors change line ends after the labelling, which moves every later offset.
  const fits = (text: string): boolean =>
    [...mentionsIn(text, spans).values()].every((each) => holdsItsText(text, each));
  const text = [saved.replaceAll('\r\n', '\n'), saved.replace(/\r?\n/g, '\r\n')].find(fits) ?? saved;
  const mentions = mentionsIn(text, spans);
  const triples = relations.map(({ from, relation, to, line }): Triple => {
    const [subject, object] = [from, to].map((id) => {
      const mention = mentions.get(triggers.get(id) ?? id);
      if (!mention)
        throw new UserError(`${file}, line ${line}: the relation names ${id}, which is not there.`);
      return mention;
    });
    return { subject, relation, object };
  });
  emit({ text, triples }, { file, record: 1, line: 1 });
}
