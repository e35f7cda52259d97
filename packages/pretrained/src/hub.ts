// Files from the Hugging Face hub, kept in the cache that its Python library also uses. Only the
// /resolve/ URLs are needed, so mirrors work too; @huggingface/hub needs more, and prints to stdout.
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { download, notice, request, sha256OfFiles, UserError } from '@birte/platform';
import writeFileAtomic from 'write-file-atomic';

function hubHome(): string {
  return process.env.HF_HOME || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
}

function repositoryFolder(repository: string): string {
  if (!/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(repository)) {
    throw new UserError(
      `"${repository}" is neither a folder nor a Hugging Face name such as google-bert/bert-base-cased.`,
    );
  }
  return join(process.env.HF_HUB_CACHE || join(hubHome(), 'hub'), `models--${repository.replace('/', '--')}`);
}

async function authorisation(): Promise<Record<string, string>> {
  const file = process.env.HF_TOKEN_PATH || join(hubHome(), 'token');
  const token = process.env.HF_TOKEN || (existsSync(file) ? await readFile(file, 'utf8') : '');
  return token.trim() ? { authorization: `Bearer ${token.trim()}` } : {};
}

function isOffline(): boolean {
  return /^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? '');
}

function fileUrl(repository: string, revision: string, file: string): string {
  if (isOffline())
    throw new UserError(`${file} of ${repository} is not in the cache, and HF_HUB_OFFLINE is set.`);
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  return `${endpoint}/${repository}/resolve/${revision}/${file}`;
}

/** The hub's own answer, which names the commit. A renamed repository redirects before that. */
async function describe(url: string, hops = 5): Promise<Response> {
  const response = await request(url, { method: 'HEAD', redirect: 'manual', headers: await authorisation() });
  const location = response.headers.get('location');
  const renamed = location?.startsWith('/') && !response.headers.has('x-repo-commit') && hops > 0;
  return location && renamed ? describe(new URL(location, url).href, hops - 1) : response;
}

function refusal(repository: string, file: string, { status }: Response): UserError {
  const advice =
    status >= 500 || status === 429
      ? 'Try again later.'
      : 'Check the name; a private or gated model needs HF_TOKEN.';
  return new UserError(`Cannot get ${file} of ${repository} from Hugging Face (HTTP ${status}). ${advice}`);
}

/** The commit of the main branch when it was first used here, so that run ids stay as they are. */
export async function hubRevision(repository: string, knownFile: string): Promise<string> {
  const reference = join(repositoryFolder(repository), 'refs', 'main');
  if (existsSync(reference)) return (await readFile(reference, 'utf8')).trim();
  const response = await describe(fileUrl(repository, 'main', knownFile));
  const commit = response.headers.get('x-repo-commit');
  if (response.status >= 400 || !commit || !/^\w+$/.test(commit))
    throw refusal(repository, knownFile, response);
  await mkdir(dirname(reference), { recursive: true });
  await writeFileAtomic(reference, commit);
  return commit;
}

/** The cached path of a file, downloaded if need be. Null if the repository has no such file. */
export async function hubFile(repository: string, revision: string, file: string): Promise<string | null> {
  const path = join(repositoryFolder(repository), 'snapshots', revision, file);
  if (existsSync(path)) return path;
  const absent = join(repositoryFolder(repository), '.no_exist', revision, file);
  if (existsSync(absent)) return null;

  const url = fileUrl(repository, revision, file);
  const response = await describe(url);
  if (response.status === 404) {
    await mkdir(dirname(absent), { recursive: true });
    await writeFileAtomic(absent, '');
    return null;
  }
  if (response.status >= 400) throw refusal(repository, file, response);
  // A large file's tag is its SHA-256.
  const sha256 = /[0-9a-f]{64}/.exec(
    response.headers.get('x-linked-etag') ?? response.headers.get('etag') ?? '',
  )?.[0];
  if (sha256) notice(`Downloading ${file} of ${repository}.`);
  await download(url, path, {
    headers: await authorisation(),
    verify: async (draft) => !sha256 || (await sha256OfFiles([draft])) === sha256,
  });
  return path;
}
