import { UserError } from '@birte/platform';
import { z } from 'zod';
import type { Entity, Example, Labels, Triple } from '../example.ts';
import type { Unit } from '../offset-units.ts';
import type { Place } from '../place.ts';
import type { Level } from '../remarks.ts';

export const MAX_TEXT_LENGTH = 2e6;
export const MAX_TRIPLES = 20_000;
export const MAX_ENTITIES = 100_000;
export const TOO_LARGE = `a text may have ${MAX_TEXT_LENGTH} characters, ${MAX_TRIPLES} triples and ${MAX_ENTITIES} entities at most. Split it`;

/** An example as its file gives it. */
export interface Given extends Example {
  /** Where a record holds a model's labels, beside the gold ones or alone. */
  predicted?: Labels;
  /** Without gold labels: nobody has labelled the text, or the record is only there for its predictions. */
  status?: 'unlabelled' | 'predicted';
  /** What the format's offsets count, the usual unit first. Without it, they are ours already. */
  units?: readonly Unit[];
  /** The offsets define an entity. Its `text` is empty, or as it was first selected. */
  trustsOffsets?: boolean;
  /** Equal for the records of one file that are several annotators' copies, if their text is the same. */
  copy?: string;
  /** A key that seems to hold predictions, in a form that we do not read. */
  unreadKey?: string;
}

/** Counts something that was left out or changed, such as "relations left out because they have no label". */
export type Note = (what: string, level?: Level) => void;

/** Takes what a reader finds. */
export interface Sink {
  emit(example: Given, place: Place): void;
  note(what: string, place: Place, level?: Level): void;
}

/** One kind of JSON record. A fault is thrown without its place, which the caller adds. */
export interface JsonFormat {
  name: string;
  recognises(record: Record<string, unknown>): boolean;
  read(record: unknown, note: Note): Given[];
  /** A record is one candidate pair, and the records with the same text make one example. */
  listsPairs?: boolean;
  /** `read` finds a record's predictions itself. */
  readsPredictions?: boolean;
}

export const offset = z.int().min(0);
export const relationName = z.string().regex(/\S/, 'the relation has no name');
export const identifier = z.union([z.number(), z.string()]);

/** A field that the example does not depend on. In another form than this it is not read. */
export function extra<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema.optional().catch(undefined);
}

export const typeName = extra(z.string());
/** Where a text came from, as `extract` tells a labelling tool. The tool keeps it, and gives an `id` of its own. */
export const origin = extra(z.object({ source: extra(z.string()), id: extra(identifier) }));

/** An array that is counted first and fails at its first fault, as a fault for each item would take gigabytes. */
export function list<Item>(item: z.ZodType<Item>, most = Infinity): z.ZodType<Item[]> {
  const checked = z.custom<unknown[]>(Array.isArray, 'expected an array');
  return checked.transform((items, { issues }) => {
    const fail = (message: string, path: PropertyKey[]): never => {
      issues.push({ code: 'custom', message, path, input: null });
      return z.NEVER;
    };
    if (items.length > most) return fail(TOO_LARGE, []);
    const parsed: Item[] = [];
    for (const each of items) {
      const { data, error } = item.safeParse(each);
      if (error) return fail(error.issues[0].message, [parsed.length, ...error.issues[0].path]);
      parsed.push(data);
    }
    return parsed;
  });
}

export const tokenList = list(z.string(), MAX_TEXT_LENGTH);

function parseRecord<Schema extends z.ZodType>(
  name: string,
  schema: Schema,
  record: unknown,
): z.output<Schema> {
  const result = schema.safeParse(record);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  if (message === TOO_LARGE) throw new UserError(message);
  throw new UserError(
    `${z.core.toDotPath(path)}: ${message.replace('Invalid input: ', '').replace('undefined', 'nothing')} (its keys are those of the format "${name}")`,
  );
}

/** A record is recognised by its keys, or by a test. */
export function jsonFormat<Schema extends z.ZodType>(
  name: string,
  keys: string[] | JsonFormat['recognises'],
  schema: Schema,
  convert: (record: z.output<Schema>, note: Note) => Given[],
): JsonFormat {
  return {
    name,
    recognises: Array.isArray(keys) ? (record) => keys.every((key) => key in record) : keys,
    read: (record, note) => convert(parseRecord(name, schema, record), note),
  };
}

export function entity(
  text: string,
  start: number | null = null,
  end: number | null = null,
  type?: string,
): Entity {
  return type ? { text, start, end, type } : { text, start, end };
}

/** An entity that is given by its string alone. */
export function named(text: string, type?: string): Entity {
  return entity(text, null, null, type);
}

export function stringTriple(subject: string, relation: string, object: string): Triple {
  return { subject: entity(subject), relation, object: entity(object) };
}

/** The entity that a relation points at. */
export function referenced<Id, Found>(entities: ReadonlyMap<Id, Found>, id: Id): Found {
  const found = entities.get(id);
  if (!found) throw new UserError(`a relation names the entity ${JSON.stringify(id)}, which is not there`);
  return found;
}
