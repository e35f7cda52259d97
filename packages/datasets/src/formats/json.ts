import { UserError } from '@birte/platform';
import { visitJsonRecords } from '../json-records.ts';
import { birte } from './birte.ts';
import { copyre } from './copyre.ts';
import { doccano } from './doccano.ts';
import { duie } from './duie.ts';
import { dygie } from './dygie.ts';
import type { Emit, JsonFormat, Note } from './format.ts';
import { hrl } from './hrl.ts';
import { labelStudio } from './label-studio.ts';
import { casrelResults, predictAndTruth } from './predictions.ts';
import { spert } from './spert.ts';
import { tplinker } from './tplinker.ts';
import { tripleListFormat } from './triple-list.ts';

/** In the order of trial. */
const formats = [
  predictAndTruth,
  casrelResults,
  birte,
  tplinker,
  tripleListFormat,
  copyre,
  hrl,
  duie,
  labelStudio,
  dygie,
  spert,
  doccano,
];

function recognise(record: Record<string, unknown>): JsonFormat {
  const format = formats.find(({ keys }) => keys.every((key) => key in record));
  if (format) return format;
  const keys = Object.keys(record)
    .slice(0, 8)
    .map((key) => JSON.stringify(key.slice(0, 40)));
  throw new UserError(
    `no known format has the keys ${keys.join(', ') || '(none)'}. A record needs a text and its triples, as in ` +
      '{"text": "...", "triple_list": [["subject", "relation", "object"]]}; docs/data.md lists the formats',
  );
}

/** Returns the name of the format, which each record shows by its keys. */
export async function readJson(
  file: string,
  blocks: AsyncIterable<string>,
  emit: Emit,
  note: Note,
): Promise<string> {
  const names = new Set<string>();
  await visitJsonRecords(file, blocks, (record, place) => {
    const format = recognise(record);
    names.add(format.name);
    for (const example of format.read(record, note)) emit(example, place);
  });
  return [...names].join(' and ');
}
