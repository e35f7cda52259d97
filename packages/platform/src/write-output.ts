import { randomUUID } from 'node:crypto';
import { constants, createWriteStream, existsSync, fstatSync, rmSync, type Stats, statSync } from 'node:fs';
import { access, chmod, chown, mkdir, readlink, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isFullDisk } from './full-disk.ts';
import { messageOf, UserError } from './user-error.ts';

type Chunk = string | Uint8Array;
export type OutputContent = Chunk | Iterable<Chunk> | AsyncIterable<Chunk>;

/** Our own stdout or stderr, if `file` is one. Opening it again fails for a socket, and undoes `>>`. */
function standardStream(file: Stats): NodeJS.WriteStream | undefined {
  return [process.stdout, process.stderr].find(({ fd }) => {
    // A worker thread's streams have no descriptor.
    const stream = fd && fstatSync(fd);
    return stream && stream.dev === file.dev && stream.ino === file.ino;
  });
}

/** Whether `writeOutput` would replace a file at `path`, rather than make one or write to a stream. */
export function isReplaceable(path: string): boolean {
  const file = existsSync(path) && statSync(path);
  return file && file.isFile() && !standardStream(file);
}

/** Where a chain of symlinks ends, even if nothing is there yet. */
async function linkTarget(path: string): Promise<string> {
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? path : linkTarget(resolve(await realpath(dirname(path)), link));
}

async function replaceFile(path: string, chunks: AsyncIterable<Chunk>, earlier?: Stats): Promise<void> {
  if (earlier) await access(path, constants.W_OK);
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.birte-${randomUUID()}.draft`);
  const { onExit } = await import('signal-exit');
  const stopWatching = onExit(() => rmSync(draft, { force: true }));
  try {
    await pipeline(chunks, createWriteStream(draft, { mode: earlier?.mode, flush: true }));
    if (earlier) {
      // Only root may give a file away, and some file systems have neither owners nor modes.
      await chown(draft, earlier.uid, earlier.gid).catch(() => undefined);
      await chmod(draft, earlier.mode).catch(() => undefined);
    }
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
    stopWatching();
  }
}

/**
 * Writes a file whole or not at all, making its folder if need be. It follows symlinks and keeps the
 * mode. What is not a regular file, such as /dev/stdout or a FIFO, is written to directly. An error
 * from `content` is passed on as it is, and one from writing is a `UserError` that names the path.
 */
export async function writeOutput(path: string, content: OutputContent): Promise<void> {
  let contentError: unknown;
  async function* chunks(): AsyncGenerator<Chunk> {
    let isProducing = true;
    try {
      const isOneChunk = typeof content === 'string' || content instanceof Uint8Array;
      for await (const chunk of isOneChunk ? [content] : content) {
        isProducing = false;
        yield chunk;
        isProducing = true;
      }
    } catch (error) {
      if (isProducing) contentError = error;
      throw error;
    }
  }
  try {
    const earlier = statSync(path, { throwIfNoEntry: false });
    const stream = earlier && standardStream(earlier);
    if (stream) await pipeline(chunks(), stream, { end: false });
    else if (earlier && !earlier.isFile()) await pipeline(chunks(), createWriteStream(path));
    else await replaceFile(await linkTarget(path), chunks(), earlier);
  } catch (error) {
    if (error === contentError) throw error;
    const reason = isFullDisk(error) ? 'the disk is full' : messageOf(error).replace(/, \w+ '.*'$/s, '');
    throw new UserError(`Cannot write ${path}: ${reason}.`, { cause: error });
  }
}
