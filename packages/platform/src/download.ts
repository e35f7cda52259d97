import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { RequestInit, Response } from 'undici';
import { messageOf, UserError } from './user-error.ts';

/**
 * Like `fetch`, but a host that cannot be reached is an error that names it and the cause. Node's own
 * ignores HTTPS_PROXY, which on many clusters is the only way out.
 */
export async function request(url: string, options?: RequestInit): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  try {
    return await fetch(url, { ...options, dispatcher: new EnvHttpProxyAgent() });
  } catch (error) {
    throw new UserError(`Cannot reach ${url}: ${messageOf((error as Error).cause ?? error)}.`);
  }
}

export interface DownloadOptions {
  headers?: Record<string, string>;
  /** Whether the downloaded bytes are the expected ones. */
  verify?: (draft: string) => Promise<boolean>;
}

/** Saves a URL as `file`, which appears only when it is whole and verified. */
export async function download(
  url: string,
  file: string,
  { headers, verify }: DownloadOptions = {},
): Promise<void> {
  const response = await request(url, { headers });
  if (!response.ok || !response.body) throw new UserError(`Cannot download ${url}: HTTP ${response.status}.`);
  await mkdir(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}.incomplete`;
  try {
    await pipeline(response.body, createWriteStream(draft)).catch((error: unknown) => {
      throw new UserError(`The download of ${url} broke off (${messageOf(error)}). Try again.`);
    });
    if (verify && !(await verify(draft))) throw new UserError(`${url} does not have its expected checksum.`);
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
