import { UserError } from '@birte/platform';
import { z } from 'zod';
import type { Entity, Example, Triple } from '../example.ts';
import type { Place } from '../json-records.ts';

/** Counts something that was left out or changed, such as "tasks without an annotation were left out". */
export type Note = (what: string) => void;

/** An example as its file gives it, before alignment. */
interface Given extends Example {
  /** Where a record holds a model's triples beside the gold ones. */
  predicted?: Triple[];
}

export type Emit = (example: Given, place: Place) => void;

/** One kind of JSON record. A fault is thrown without its place, which the caller adds. */
export interface JsonFormat {
  name: string;
  /** The keys by which a record is recognised. */
  keys: string[];
  read(record: unknown, note: Note): Given[];
}

export const offset = z.int().min(0);
export const relationName = z.string().regex(/\S/, 'the relation has no name');

function parseRecord<Schema extends z.ZodType>(schema: Schema, record: unknown): z.output<Schema> {
  const result = schema.safeParse(record);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new UserError(
    `${z.core.toDotPath(path)}: ${message.replace('Invalid input: ', '').replace('undefined', 'nothing')}`,
  );
}

export function jsonFormat<Schema extends z.ZodType>(
  name: string,
  keys: string[],
  schema: Schema,
  convert: (record: z.output<Schema>, note: Note) => Given[],
): JsonFormat {
  return { name, keys, read: (record, note) => convert(parseRecord(schema, record), note) };
}

export function entity(
  text: string,
  start: number | null = null,
  end: number | null = null,
  type?: string | null,
): Entity {
  return type ? { text, start, end, type } : { text, start, end };
}

export function stringTriple(subject: string, relation: string, object: string): Triple {
  return { subject: entity(subject), relation, object: entity(object) };
}

/** Formats that list candidate pairs label the unrelated ones `None` or `no_relation`. */
export function isRelated({ relation }: { relation: string }): boolean {
  return !/^(none|no_relation)$/i.test(relation.trim());
}

/** The entity that a relation points at. */
export function referenced<Id>(entities: ReadonlyMap<Id, Entity>, id: Id): Entity {
  const found = entities.get(id);
  if (!found) throw new UserError(`a relation names the entity ${JSON.stringify(id)}, which is not there`);
  return found;
}
