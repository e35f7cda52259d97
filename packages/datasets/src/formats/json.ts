import { UserError } from '@birte/platform';
import { visitJsonRecords } from '../json-records.ts';
import { birte } from './birte.ts';
import { copyre } from './copyre.ts';
import { doccano } from './doccano.ts';
import { docred } from './docred.ts';
import { duie } from './duie.ts';
import { dygie } from './dygie.ts';
import type { Given, JsonFormat, Note, Sink } from './format.ts';
import { hrl } from './hrl.ts';
import { labelStudio } from './label-studio.ts';
import { opennre, opennreWords } from './opennre.ts';
import { pairRows } from './pair-rows.ts';
import { type Sides, splitSides, unreadPredictions } from './predicted-keys.ts';
import { predictions } from './predictions.ts';
import { prodigy } from './prodigy.ts';
import { spert } from './spert.ts';
import { tacred } from './tacred.ts';
import { tplinker } from './tplinker.ts';
import { tripleListFormat } from './triple-list.ts';

/** In the order of trial. */
const formats = [
  predictions,
  birte,
  tplinker,
  tripleListFormat,
  copyre,
  hrl,
  duie,
  labelStudio,
  dygie,
  docred,
  tacred,
  opennre,
  opennreWords,
  prodigy,
  spert,
  doccano,
];

export function opensJson(opening: string): boolean {
  return /^\s*(\{|\[\s*([[\]{"]|$))/.test(opening);
}

function recognise(record: Record<string, unknown>): JsonFormat {
  const format = formats.find(({ recognises }) => recognises(record));
  if (format) return format;
  const keys = Object.keys(record)
    .slice(0, 8)
    .map((key) => JSON.stringify(key.slice(0, 40)));
  throw new UserError(
    `no known format has the keys ${keys.join(', ') || '(none)'}. A record needs a text and its triples, as in ` +
      '{"text": "...", "triple_list": [["subject", "relation", "object"]]}; docs/data.md lists the formats',
  );
}

function readSides(format: JsonFormat, { gold, predicted, predictsEntities }: Sides, note: Note): Given[] {
  const labelled = gold && format.read(gold, note);
  return format.read(predicted, note).map((example, index) => ({
    ...(labelled?.[index] ?? { ...example, entities: undefined, triples: [], status: 'predicted' }),
    predicted: { triples: example.triples, entities: predictsEntities ? example.entities : undefined },
  }));
}

/** Returns the name of the format, which each record shows by its keys. */
export async function readJson(file: string, blocks: AsyncIterable<string>, sink: Sink): Promise<string> {
  const [names, rows] = [new Set<string>(), pairRows()];
  await visitJsonRecords(file, blocks, (record, place) => {
    const note: Note = (what, level) => sink.note(what, place, level);
    const sides = splitSides(record);
    const format = recognise(sides?.predicted ?? record);
    names.add(format.name);
    const examples =
      sides && !format.readsPredictions ? readSides(format, sides, note) : format.read(record, note);
    for (const example of examples) {
      if (!example.predicted) example.unreadKey = unreadPredictions(record);
      if (format.listsPairs) rows.add(example, place);
      else sink.emit(example, place);
    }
  });
  rows.emitAll(sink);
  return [...names].join(' and ') || 'JSON';
}
