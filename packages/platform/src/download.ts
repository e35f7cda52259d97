import { constants, existsSync, statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { type DownloadProgress, withDownloadProgress } from './download-progress.ts';
import { makeOnce } from './make-once.ts';
import { request, type RequestOptions, StalledError } from './request.ts';
import { messageOf, UserError } from './user-error.ts';

/** Tries in a row that get no further, after which a download has failed. */
const MOST_TRIES = 6;

export interface DownloadOptions extends Pick<RequestOptions, 'headers' | 'stallMs'> {
  /** What the user is told is being downloaded. Without it, nothing is shown. */
  label?: string;
  /** The size, if it is known beforehand. */
  bytes?: number;
  /** Whether the downloaded bytes are the expected ones. */
  verify?: (draft: string) => Promise<boolean>;
  /** The pause before another try, which doubles with each that gets no further. */
  pauseMs?: number;
}

interface Transfer extends DownloadOptions {
  url: string;
  draft: string;
  hasReachedHost: boolean;
}

/** A failure that another try may not have. */
class Interruption extends Error {}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** One request, for the bytes that the draft lacks. */
async function fetchRest(transfer: Transfer): Promise<void> {
  const { url, draft, stallMs } = transfer;
  const held = sizeOf(draft);
  const headers = {
    ...transfer.headers,
    'accept-encoding': 'identity',
    ...(held > 0 && { range: `bytes=${held}-` }),
  };
  const response = await request(url, { headers, stallMs }).catch((error: UserError) => {
    // A machine without a network is told so at once.
    if (!transfer.hasReachedHost && !(error.cause instanceof StalledError)) throw error;
    throw new Interruption(messageOf(error.cause));
  });
  transfer.hasReachedHost = true;
  try {
    const status = response.statusCode ?? 0;
    // There is no byte past the draft's end: it was whole already.
    if (status === 416 && held > 0) return;
    if (status === 429 || status >= 500) throw new Interruption(`HTTP ${status}`);
    if (status !== 200 && status !== 206) throw new UserError(`Cannot download ${url}: HTTP ${status}.`);
    // A server may ignore the range, or send less than was asked for.
    const range = /^bytes (\d+)-\d+\/(\d+)$/.exec(response.headers['content-range'] ?? '');
    const start = Number(range?.[1] ?? 0);
    transfer.bytes = Number(range?.[2] ?? response.headers['content-length']) || transfer.bytes;

    async function* body(): AsyncGenerator<Buffer> {
      try {
        yield* response;
      } catch (error) {
        throw new Interruption(error instanceof StalledError ? error.message : 'the connection closed');
      }
    }
    // Each byte is written at its own offset, so a process that has lost the lock does no harm.
    await using file = await open(draft, constants.O_WRONLY | constants.O_CREAT);
    await file.truncate(start);
    await pipeline(body(), file.createWriteStream({ start, flush: true }));
    if (sizeOf(draft) < (transfer.bytes ?? 0)) throw new Interruption('the connection closed');
  } finally {
    response.destroy();
  }
}

async function fillDraft(transfer: Transfer): Promise<void> {
  const { url, draft, pauseMs = 500 } = transfer;
  let furthest = sizeOf(draft);
  for (let tries = 1; ; tries++) {
    try {
      return await fetchRest(transfer);
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      if (sizeOf(draft) > furthest) [furthest, tries] = [sizeOf(draft), 0];
      if (tries === MOST_TRIES)
        throw new UserError(
          `The download of ${url} broke off (${error.message}). The same command resumes it.`,
        );
      await setTimeout(pauseMs * 2 ** tries);
    }
  }
}

async function fillAndVerify(transfer: Transfer): Promise<void> {
  const { url, draft, verify } = transfer;
  const isResumed = sizeOf(draft) > 0;
  await fillDraft(transfer);
  if (!verify || (await verify(draft))) return;
  await rm(draft);
  // The earlier part may have been damaged, as by a power cut.
  if (isResumed) return fillAndVerify(transfer);
  throw new UserError(`${url} does not have its expected checksum.`);
}

/**
 * Saves a URL whose content never changes as `file`, which appears only when it is whole and verified.
 * One process downloads while others wait, and what it has got is kept for the next try or command.
 */
export async function download(url: string, file: string, options: DownloadOptions = {}): Promise<void> {
  if (existsSync(file)) return;
  const transfer: Transfer = { ...options, url, draft: `${file}.incomplete`, hasReachedHost: false };
  const work = (): Promise<void> =>
    makeOnce(file, async () => {
      await fillAndVerify(transfer);
      await rename(transfer.draft, file);
    });
  const { label } = options;
  if (label === undefined) return work();
  const measure = (): DownloadProgress => ({
    label,
    received: sizeOf(transfer.draft) || sizeOf(file),
    total: transfer.bytes ?? null,
  });
  return withDownloadProgress(measure, work);
}
