import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { messageOf, UserError } from '@birte/platform';

const NEWLINE = 0x0a;
/** A JSON array is often one line. JavaScript's strings end at 512 MB. */
const MAX_LINE_BYTES = 400e6;

export interface TextOptions {
  /** Read in place of the file, whose name then only appears in messages. */
  stream?: AsyncIterable<Buffer>;
  maxLineBytes?: number;
}

export function cannotRead(path: string, error: unknown): UserError {
  const causes: Record<string, string> = {
    ENOENT: 'there is no such file or folder',
    EISDIR: 'it is a folder, not a file',
    EACCES: 'permission denied',
  };
  const cause = causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new UserError(`Cannot read ${path}: ${cause}.`);
}

async function* chunksOf(file: string, stream?: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* stream ?? createReadStream(file, { highWaterMark: 1 << 18 });
  } catch (error) {
    throw cannotRead(file, error);
  }
}

/** NUL is valid UTF-8, but no text has it: it marks UTF-16 or a binary file. */
function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Streams UTF-8 text in blocks of whole lines, without its byte order mark. */
export async function* readBlocks(
  file: string,
  { stream, maxLineBytes = MAX_LINE_BYTES }: TextOptions = {},
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line = 1;

  /** Gives the lines before an invalid one, and then fails. */
  function* decode(block: Buffer): Generator<string> {
    const valid = isText(block);
    let end = 0;
    while (end < block.length) {
      const next = block.indexOf(NEWLINE, end) + 1 || block.length;
      if (!valid && !isText(block.subarray(end, next))) break;
      end = next;
      line++;
    }
    if (end > 0) yield decoder.decode(block.subarray(0, end), { stream: true });
    if (!valid)
      throw new UserError(
        `${file}, line ${line}: this is not UTF-8 text (it has an invalid or a NUL byte). Save the file as UTF-8.`,
      );
  }

  let pending: Buffer[] = [];
  let pendingBytes = 0;
  for await (const chunk of chunksOf(file, stream)) {
    if (pendingBytes + (chunk.indexOf(NEWLINE) + 1 || chunk.length) > maxLineBytes)
      throw new UserError(
        `${file}, line ${line}: a line may have ${maxLineBytes / 1e6} MB at most. Split it.`,
      );
    const cut = chunk.lastIndexOf(NEWLINE) + 1;
    if (cut > 0) {
      const block = Buffer.concat([...pending, chunk.subarray(0, cut)]);
      [pending, pendingBytes] = [[], 0];
      yield* decode(block);
    }
    pending.push(chunk.subarray(cut));
    pendingBytes += chunk.length - cut;
  }
  yield* decode(Buffer.concat(pending.splice(0)));
}

/** Streams the lines of UTF-8 text, empty ones too, without their ends (LF, CRLF or CR). */
export async function* readLines(file: string, options?: TextOptions): AsyncGenerator<string> {
  for await (const block of readBlocks(file, options)) {
    const lines = block.split(/\r\n?|\n/);
    if (lines.at(-1) === '') lines.pop();
    yield* lines;
  }
}

/** For the formats that are read whole. */
export async function joinBlocks(file: string, blocks: AsyncIterable<string>): Promise<string> {
  let text = '';
  for await (const block of blocks) {
    if (text.length + block.length > MAX_LINE_BYTES)
      throw new UserError(`${file} is larger than ${MAX_LINE_BYTES / 1e6} MB, the limit for its format.`);
    text += block;
  }
  return text;
}
