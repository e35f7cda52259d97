// What `extract` takes a file for.
import { extname } from 'node:path';
import { decodeText } from '@birte/datasets';
import { UserError } from '@birte/platform';
import type { Text } from '../requests.ts';

/** `unknown` is read as plain text where it is named itself, but not where it only lies in a folder. */
export type FileKind = 'plain' | 'markdown' | 'jsonl' | 'table' | 'unknown';

const KINDS: [RegExp, FileKind][] = [
  [/^(txt|text|)$/, 'plain'],
  [/^(md|markdown|mdown|mdx)$/, 'markdown'],
  [/^(jsonl|ndjson)$/, 'jsonl'],
  [/^(csv|tsv)$/, 'table'],
];

/** By extension and by first characters: what the file is, and what to do with it. */
const UNREAD: [extension: RegExp, opening: RegExp | null, advice: string][] = [
  [/^pdf$/, /^%PDF-/, 'a PDF, which birte does not read. Convert it first, such as with pdftotext'],
  [
    /^(docx?|odt|rtf|pages|epub|pptx?)$/,
    /^\{\\rtf/,
    'a word processor’s file, which birte does not read. Save it as text or Markdown, such as with pandoc',
  ],
  [
    /^(x?html?|xml)$/,
    /^\s*<(!doctype html|html|\?xml)\b/i,
    'HTML or XML, which birte does not read. Convert it to Markdown, such as with pandoc',
  ],
  [/^(xlsx?|ods)$/, null, 'a workbook. Save it as "CSV UTF-8", with a column named text'],
  [
    /^json$/,
    null,
    'JSON. For a dataset’s texts, pipe in `birte data convert FILE --texts`. JSON Lines is read from .jsonl',
  ],
];

const extensionOf = (file: string): string => extname(file).slice(1).toLowerCase();

/** A file that is no fault of its writer's: it is only of a kind that we do not read. */
export class UnreadKind extends UserError {}

export function kindOf(file: string): FileKind {
  const unread = UNREAD.find(([extension]) => extension.test(extensionOf(file)));
  if (unread) throw new UnreadKind(`${file} is ${unread[2]}.`);
  return KINDS.find(([extension]) => extension.test(extensionOf(file)))?.[1] ?? 'unknown';
}

/** Refuses what starts as a kind that we do not read, whatever its name is. */
export function checkOpening(file: string, opening: string): void {
  const unread = UNREAD.find(([, pattern]) => pattern?.test(opening.slice(0, 200)));
  if (unread) throw new UnreadKind(`${file} is ${unread[2]}.`);
}

/** A file that is at hand as bytes, as one text. */
export function documentOf(name: string, bytes: Uint8Array): Text {
  const kind = kindOf(name);
  if (kind === 'jsonl' || kind === 'table')
    throw new UnreadKind(`${name} holds records, and not one text. \`birte extract\` reads those.`);
  const text = decodeText(name, bytes);
  if (kind !== 'markdown') checkOpening(name, text);
  return { source: name, text, markdown: kind === 'markdown' };
}
