import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { messageOf, UserError } from '@birte/platform';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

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

function decoderFor(start: Uint8Array = new Uint8Array(), fatal = false): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? 'utf-8', { fatal });
}

/** Decodes chunk after chunk, and then the end. Where some bytes are no text, `text` is what came before them. */
function chunkDecoder(): (chunk?: Uint8Array) => { text: string; isValid: boolean } {
  let decoders: Record<'strict' | 'lenient', TextDecoder> | undefined;
  return (chunk) => {
    // The strict decoder finds a fault, and the lenient one shows where it is.
    decoders ??= { strict: decoderFor(chunk, true), lenient: decoderFor(chunk) };
    const options = { stream: chunk !== undefined };
    const text = decoders.lenient.decode(chunk, options);
    // NUL decodes, but only a binary file has it.
    let fault = text.indexOf('\0');
    try {
      decoders.strict.decode(chunk, options);
    } catch {
      fault = Math.max(0, text.search(/[\0\uFFFD]/));
    }
    return { text: fault < 0 ? text : text.slice(0, fault), isValid: fault < 0 };
  };
}

function notText(file: string, line: number): UserError {
  return new UserError(
    `${file}, line ${line}: this is not UTF-8 text, or UTF-16 with a byte order mark. Save it as UTF-8 ` +
      '("CSV UTF-8" in Excel, for a workbook too), or unpack it if it is compressed.',
  );
}

/** A whole file's text, with its line ends as they are and without its byte order mark. */
export function decodeText(file: string, bytes: Uint8Array): string {
  const decode = chunkDecoder();
  const { text, isValid } = decode(bytes);
  if (!isValid || !decode().isValid) throw notText(file, 1 + countLineEnds(text));
  return text;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (const ends = /\r\n?|\n/g; ends.test(text);) count++;
  return count;
}

/** Streams text in blocks of whole lines. It is UTF-8, or UTF-16 with a byte order mark, which is dropped. */
export async function* readBlocks(
  file: string,
  { stream, maxLineBytes = MAX_LINE_BYTES }: TextOptions = {},
): AsyncGenerator<string> {
  const decode = chunkDecoder();
  let [line, pending, pendingBytes] = [1, '', 0];
  /** A CR at the end of a chunk, which waits to see if it is half of a CRLF. */
  let held = '';
  for await (const chunk of chunksOf(file, stream)) {
    const decoded = decode(chunk);
    let text = held + decoded.text;
    held = decoded.isValid && text.endsWith('\r') ? '\r' : '';
    text = text.slice(0, text.length - held.length);
    const firstEnd = text.search(/[\r\n]/);
    pendingBytes += Buffer.byteLength(firstEnd < 0 ? text : text.slice(0, firstEnd + 1));
    if (pendingBytes > maxLineBytes)
      throw new UserError(
        `${file}, line ${line}: a line may have ${maxLineBytes / 1e6} MB at most. Split it.`,
      );
    if (firstEnd < 0) {
      pending += text;
    } else {
      const cut = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
      yield pending + text.slice(0, cut);
      line += countLineEnds(text);
      pending = text.slice(cut);
      pendingBytes = Buffer.byteLength(pending);
    }
    if (!decoded.isValid) throw notText(file, line);
  }
  if (!decode().isValid) throw notText(file, line + held.length);
  if (pending || held) yield pending + held;
}

/** Takes blocks until `isEnough`, and leaves the rest to be read, so that a pipe is read only once. */
export async function takeOpening(
  blocks: AsyncGenerator<string>,
  isEnough: (opening: string) => boolean,
): Promise<{ opening: string; isWhole: boolean }> {
  let opening = '';
  while (!isEnough(opening)) {
    const { done, value } = await blocks.next();
    if (done) return { opening, isWhole: true };
    opening += value;
  }
  return { opening, isWhole: false };
}

export async function* linesOf(blocks: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const block of blocks) {
    const lines = block.split(/\r\n?|\n/);
    if (lines.at(-1) === '') lines.pop();
    yield* lines;
  }
}

/** Streams the lines of a text, empty ones too, without their ends (LF, CRLF or CR). */
export function readLines(file: string, options?: TextOptions): AsyncGenerator<string> {
  return linesOf(readBlocks(file, options));
}

/** The start of a file, for telling what it holds. Bytes that are no text are replaced. */
export function sampleOf(file: string): string {
  const bytes = Buffer.alloc(1 << 18);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const start = bytes.subarray(0, readSync(descriptor, bytes));
    return decoderFor(start).decode(start);
  } catch (error) {
    throw cannotRead(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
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
