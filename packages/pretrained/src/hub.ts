// Files from the Hugging Face hub, kept in the cache that its Python library also uses. Only the
// /resolve/ URLs are needed, so mirrors work too; @huggingface/hub needs more, and prints to stdout.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { download, request, sha256OfFiles, UserError, writeOutput } from '@birte/platform';

/** A file up to this size is downloaded without a word. */
const SILENT_BYTES = 1e6;

/** A setting that is a path. In a .env file or a Dockerfile, no shell has expanded its tilde. */
function pathIn(variable: string): string | undefined {
  return process.env[variable]?.replace(/^~(?=\/|$)/, homedir);
}

function isOn(variable: string): boolean {
  return /^(1|true|yes|on)$/i.test(process.env[variable] ?? '');
}

function hubHome(): string {
  return pathIn('HF_HOME') || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
}

function repositoryFolder(repository: string): string {
  if (!/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(repository)) {
    throw new UserError(
      `"${repository}" is neither a folder nor a Hugging Face name such as google-bert/bert-base-cased.`,
    );
  }
  return join(pathIn('HF_HUB_CACHE') || join(hubHome(), 'hub'), `models--${repository.replace('/', '--')}`);
}

async function authorisation(): Promise<Record<string, string>> {
  if (isOn('HF_HUB_DISABLE_IMPLICIT_TOKEN')) return {};
  const file = pathIn('HF_TOKEN_PATH') || join(hubHome(), 'token');
  const token = process.env.HF_TOKEN || (existsSync(file) ? await readFile(file, 'utf8') : '');
  return token.trim() ? { authorization: `Bearer ${token.trim()}` } : {};
}

function fileUrl(repository: string, revision: string, file: string): string {
  if (isOn('HF_HUB_OFFLINE'))
    throw new UserError(`${file} of ${repository} is not in the cache, and HF_HUB_OFFLINE is set.`);
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  return `${endpoint}/${repository}/resolve/${revision}/${file}`;
}

/** The Python library's timeouts, up to five minutes: a download here loses nothing by reconnecting. */
function millisecondsIn(variable: string): number | undefined {
  const seconds = Number(process.env[variable]);
  return seconds > 0 ? 1000 * Math.min(seconds, 300) : undefined;
}

/** The hub's own answer, which names the commit. A renamed repository redirects before that. */
async function describe(url: string): Promise<IncomingMessage> {
  return request(url, {
    method: 'HEAD',
    headers: await authorisation(),
    stallMs: millisecondsIn('HF_HUB_ETAG_TIMEOUT'),
    follows: ({ headers }) => !headers['x-repo-commit'] && Boolean(headers.location?.startsWith('/')),
  });
}

function refusal(repository: string, file: string, status: number): UserError {
  const advice =
    status >= 500 || status === 429
      ? 'Try again later.'
      : 'Check the name; a private or gated model needs HF_TOKEN.';
  return new UserError(`Cannot get ${file} of ${repository} from Hugging Face (HTTP ${status}). ${advice}`);
}

/** The commit that the cache has for the main branch. We never move it on, so that run ids stay as they are. */
export async function hubRevision(repository: string, knownFile: string): Promise<string> {
  const reference = join(repositoryFolder(repository), 'refs', 'main');
  if (existsSync(reference)) return (await readFile(reference, 'utf8')).trim();
  const { statusCode: status = 0, headers } = await describe(fileUrl(repository, 'main', knownFile));
  const commit = String(headers['x-repo-commit'] ?? '');
  if (status >= 400 || !/^\w+$/.test(commit)) throw refusal(repository, knownFile, status);
  await writeOutput(reference, commit);
  return commit;
}

/** The cached path of a file, downloaded if need be. Null if the repository has no such file. */
export async function hubFile(repository: string, revision: string, file: string): Promise<string | null> {
  const path = join(repositoryFolder(repository), 'snapshots', revision, file);
  if (existsSync(path)) return path;
  const absent = join(repositoryFolder(repository), '.no_exist', revision, file);
  if (existsSync(absent)) return null;

  const url = fileUrl(repository, revision, file);
  const { statusCode: status = 0, headers } = await describe(url);
  // A repository that the token cannot see, or a commit that is gone, is a 404 too. A mirror gives no code.
  if (status === 404 && (headers['x-error-code'] ?? 'EntryNotFound') === 'EntryNotFound') {
    // The mark is for ever, so it takes the hub's word that this commit lacks the file.
    if (headers['x-repo-commit']) await writeOutput(absent, '');
    return null;
  }
  if (status >= 400) throw refusal(repository, file, status);
  // A large file's tag is its SHA-256.
  const sha256 = /[0-9a-f]{64}/.exec(String(headers['x-linked-etag'] ?? headers.etag))?.[0];
  const bytes =
    Number(headers['x-linked-size'] ?? (status === 200 && headers['content-length'])) || undefined;
  await download(url, path, {
    label: sha256 || (bytes ?? 0) > SILENT_BYTES ? `${file} of ${repository}` : undefined,
    bytes,
    headers: await authorisation(),
    stallMs: millisecondsIn('HF_HUB_DOWNLOAD_TIMEOUT'),
    verify: async (draft) => !sha256 || (await sha256OfFiles([draft])) === sha256,
  });
  return path;
}
