// From the paths that a user names to the texts in them.
import { readBlocks, readLines, readTextRecords } from '@birte/datasets';
import { UserError } from '@birte/platform';
import { MOST_TEXT_BYTES } from '../limits.ts';
import type { Text } from '../requests.ts';
import { checkOpening, kindOf, UnreadKind } from './file-kinds.ts';
import { findFiles, type FoundFile, STANDARD_INPUT } from './find-files.ts';
import { jsonTextRecords } from './json-lines.ts';
import { inParts, type Part } from './parts.ts';
import { watchForWraps } from './wrapping.ts';

export interface InputOptions {
  /** One plain file, or standard input, is one text, and not a text a line. */
  documents?: boolean;
  /** For what the user should know: a file that is left out, or lines that look wrapped. */
  notify(message: string): void;
}

export interface Input extends Text {
  part?: Part;
  /** How many files came before its own. */
  filesDone: number;
}

export interface Inputs {
  isLines: boolean;
  fileCount: number;
  texts: AsyncGenerator<Input>;
}

const nameOf = (path: string): string => (path === STANDARD_INPUT ? 'standard input' : path);
const streamOf = (path: string): { stream?: AsyncIterable<Buffer> } =>
  path === STANDARD_INPUT ? { stream: process.stdin } : {};
const sourceOf = (path: string): string | undefined => (path === STANDARD_INPUT ? undefined : path);

async function* checked(path: string, texts: AsyncIterable<string>): AsyncGenerator<string> {
  let isFirst = true;
  for await (const text of texts) {
    if (isFirst) checkOpening(nameOf(path), text);
    isFirst = false;
    yield text;
  }
}

async function* linesIn(path: string, notify: InputOptions['notify']): AsyncGenerator<Input> {
  const lines = checked(path, readLines(nameOf(path), { ...streamOf(path), maxLineBytes: MOST_TEXT_BYTES }));
  const warn = (): void =>
    notify(
      `The lines of ${nameOf(path)} look wrapped, but each is read as a text of its own. Add --documents to read them as one.`,
    );
  for await (const text of watchForWraps(lines, warn)) yield { source: sourceOf(path), text, filesDone: 0 };
}

async function* textsIn({ path, isInFolder }: FoundFile): AsyncGenerator<Omit<Input, 'filesDone'>> {
  const kind = kindOf(path);
  const source = sourceOf(path);
  if (kind === 'unknown' && isInFolder)
    throw new UnreadKind(
      `${path} is not .txt, .md, .jsonl, .csv or .tsv. If it is plain text, name it itself.`,
    );
  if (kind === 'jsonl' || kind === 'table') {
    for await (const { text, id } of (kind === 'jsonl' ? jsonTextRecords : readTextRecords)(path))
      for await (const piece of inParts([text])) yield { source, id, ...piece };
  } else {
    const blocks = readBlocks(nameOf(path), streamOf(path));
    for await (const piece of inParts(kind === 'markdown' ? blocks : checked(path, blocks)))
      yield { source, markdown: kind === 'markdown', ...piece };
  }
}

/** A file that cannot be read does not hold up the others, but fails the whole in the end. */
async function* textsInAll(files: FoundFile[], notify: InputOptions['notify']): AsyncGenerator<Input> {
  let [faults, skipped] = [0, 0];
  for (const [filesDone, file] of files.entries()) {
    let open: Input | undefined;
    try {
      for await (const text of textsIn(file)) yield (open = { ...text, filesDone });
    } catch (error) {
      // What was read of a long document still gets the end of its record.
      if (open?.part?.isLast === false)
        yield { ...open, text: '', part: { offset: open.part.offset + open.text.length, isLast: true } };
      if (!(error instanceof UserError) || (files.length === 1 && !file.isInFolder)) throw error;
      if (error instanceof UnreadKind && file.isInFolder) skipped++;
      else faults++;
      notify(`${open ? 'Read only in part' : 'Left out'}: ${error.message}`);
    }
  }
  if (faults > 0)
    throw new UserError(`${faults} of ${files.length} files could not be read. The others were.`);
  if (skipped === files.length)
    throw new UserError('There is no file to read. birte reads .txt, .md, .jsonl, .csv and .tsv.');
}

/** Standard input or one plain file is a text a line. Otherwise a file is a text, and so is a record of JSON Lines or CSV. */
export function openInputs(paths: string[], { documents, notify }: InputOptions): Inputs {
  const files = findFiles(paths);
  const named = files.filter(({ isInFolder }) => !isInFolder).map(({ path }) => kindOf(path));
  const isLines = !documents && paths.length === 1 && (named[0] === 'plain' || named[0] === 'unknown');
  return {
    isLines,
    fileCount: files.length,
    texts: isLines ? linesIn(paths[0], notify) : textsInAll(files, notify),
  };
}
