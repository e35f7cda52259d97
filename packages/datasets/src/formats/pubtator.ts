// PubTator, as BC5CDR and BioRED use it. A document is a title, an abstract, its mentions, and relations
// between the concepts that they stand for. Offsets run through the title, a space and the abstract.
import { UserError } from '@birte/platform';
import { closestMentions } from '../align.ts';
import type { Entity, Triple } from '../example.ts';
import type { Place } from '../place.ts';
import { linesOf } from '../text-file.ts';
import { entity, type Sink } from './format.ts';

interface Document {
  id: string;
  place: Place;
  passages: string[];
  entities: Entity[];
  byConcept: Map<string, Entity[]>;
  relations: { relation: string; concepts: string[]; line: number }[];
}

const PASSAGE = /^([^|\t]+)\|([ta])\|(.*)$/s;

export function opensPubtator(opening: string): boolean {
  return /^\s*[^|\s]+\|t\|/.test(opening);
}

/** Mentions and relations do not always agree on naming the vocabulary. */
const conceptOf = (identifier: string): string => identifier.trim().replace(/^MESH:/, '');

function emit({ id, place, passages, entities, byConcept, relations }: Document, sink: Sink): void {
  const triples = relations.flatMap(({ relation, concepts, line }): Triple[] => {
    const [subjects, objects] = concepts.map((concept) => byConcept.get(conceptOf(concept)));
    if (!subjects || !objects) {
      sink.note('relations left out because no mention has their concept', { ...place, line });
      return [];
    }
    const [subject, object] = closestMentions(subjects, objects);
    return [{ subject, relation, object }];
  });
  const status = entities.length === 0 ? 'unlabelled' : undefined;
  const text = passages.join(' ').trimEnd();
  sink.emit({ id, text, entities, triples, units: ['code points'], status, copy: id }, place);
}

function addAnnotation(document: Document, cells: string[], line: number): boolean {
  if (cells.length >= 4 && /^\d+$/.test(cells[0]) && /^\d+$/.test(cells[1])) {
    const [start, end, label, type, identifiers = ''] = cells;
    const mention = entity(label, Number(start), Number(end), type);
    document.entities.push(mention);
    // A composite mention has several concepts, but a variant's one identifier has bars in it too.
    for (const identifier of new Set([
      identifiers,
      ...identifiers.split(/[,;]/),
      ...identifiers.split(/[|,;]/),
    ]))
      document.byConcept.getOrInsert(conceptOf(identifier), []).push(mention);
    return true;
  }
  if (cells.length < 3 || !/^\D/.test(cells[0]) || !cells.slice(0, 3).every((cell) => cell.trim()))
    return false;
  document.relations.push({ relation: cells[0], concepts: cells.slice(1, 3), line });
  return true;
}

export async function readPubtator(file: string, blocks: AsyncIterable<string>, sink: Sink): Promise<void> {
  let document: Document | undefined;
  let line = 0;
  for await (const row of linesOf(blocks)) {
    line++;
    if (!row.trim()) continue;
    const passage = PASSAGE.exec(row);
    const [id, ...cells] = passage ? [passage[1]] : row.split('\t');
    if (passage?.[2] === 't') {
      if (document) emit(document, sink);
      const place = { file, record: (document?.place.record ?? 0) + 1, line };
      document = { id: id.trim(), place, passages: [], entities: [], byConcept: new Map(), relations: [] };
    }
    const fault = (cause: string): UserError => new UserError(`${file}, line ${line}: ${cause}.`);
    if (document?.id !== id.trim())
      throw fault(`this line does not start with ${document?.id}, the id of the title above it`);
    if (passage) document.passages.push(passage[3]);
    else if (!addAnnotation(document, cells, line))
      throw fault('this is no PubTator mention or relation. Is the file cut short?');
  }
  if (document) emit(document, sink);
}
