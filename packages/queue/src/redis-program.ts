// The redis-server program: from PATH, or else fetched into the cache by a package manager that the
// user already has. Neither way of fetching needs root.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { buildOnce, cacheFolder, messageOf, notice, UserError } from '@birte/platform';

const run = promisify(execFile);

export interface RedisProgram {
  file: string;
  /** What to add to its environment. */
  env: Record<string, string>;
}

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

function fetchedFolder(): string {
  return join(cacheFolder(), `redis-${process.arch}`);
}

/** Both sources are unpacked under usr/. Debian keeps libraries in a folder named for the machine. */
function programIn(folder: string): RedisProgram {
  const machine = process.arch === 'arm64' ? 'aarch64' : 'x86_64';
  const libraries = [join(folder, 'usr', 'lib', `${machine}-linux-gnu`), process.env.LD_LIBRARY_PATH];
  return {
    file: join(folder, 'usr', 'bin', 'redis-server'),
    env: { LD_LIBRARY_PATH: libraries.filter(Boolean).join(delimiter) },
  };
}

async function unpackDebian(folder: string, work: string): Promise<void> {
  // The system's package lists may be old or absent, and only root can update them.
  await mkdir(join(work, 'lists', 'partial'), { recursive: true });
  const settings = [
    `Dir::State::Lists=${join(work, 'lists')}`,
    `Dir::Cache=${work}`,
    'Acquire::Languages=none',
  ];
  const options = settings.flatMap((setting) => ['-o', setting]);
  await run('apt-get', [...options, '-qq', 'update']);
  const packages = ['redis-server', 'redis-tools'];
  // With --print-uris, apt names the libraries that this system lacks as well, and installs nothing.
  const plan = ['-qq', '--print-uris', '--reinstall', '--no-install-recommends', 'install', ...packages];
  const { stdout } = await run('apt-get', [...options, '-o', 'Debug::NoLocking=1', ...plan]);
  const needed = [...stdout.matchAll(/^'.*' ([^_ ]+)_/gm)].map(([, name]) => name);
  await run('apt-get', [...options, '-qq', 'download', ...needed], { cwd: work });
  for (const name of await readdir(work))
    if (name.endsWith('.deb')) await run('dpkg', ['-x', join(work, name), folder]);
}

async function unpackConda(folder: string, work: string): Promise<void> {
  const places = ['--prefix', join(folder, 'usr'), '--root-prefix', work];
  await run('micromamba', [
    'create',
    '--yes',
    '--quiet',
    ...places,
    '--channel',
    'conda-forge',
    'redis-server',
  ]);
}

const sources = [
  { tool: 'apt-get', unpack: unpackDebian },
  { tool: 'micromamba', unpack: unpackConda },
];

function installLine(): string {
  if (onPath('apt-get')) return 'sudo apt-get install redis-server';
  if (onPath('dnf')) return 'sudo dnf install redis';
  return onPath('brew') ? 'brew install redis' : 'conda install -c conda-forge redis-server';
}

/** The program on PATH or in the cache, without fetching anything. */
export function findRedis(): RedisProgram | null {
  const file = onPath('redis-server') ?? onPath('valkey-server');
  if (file) return { file, env: {} };
  return existsSync(fetchedFolder()) ? programIn(fetchedFolder()) : null;
}

/** Throws a UserError with the line that installs Redis, if it cannot be fetched. */
export async function ensureRedis(): Promise<RedisProgram> {
  const found = findRedis();
  if (found) return found;
  const failures: string[] = [];
  for (const { tool, unpack } of sources.filter(({ tool }) => onPath(tool))) {
    try {
      const folder = await buildOnce(fetchedFolder(), async (draft) => {
        notice(`Fetching Redis with ${tool} (once).`);
        const work = join(draft, 'work');
        await unpack(draft, work);
        await rm(work, { recursive: true, force: true });
        const { file, env } = programIn(draft);
        await run(file, ['--version'], { env: { ...process.env, ...env } });
      });
      return programIn(folder);
    } catch (error) {
      failures.push(` ${tool} could not fetch it: ${messageOf(error).trim().split('\n').at(-1)}`);
    }
  }
  throw new UserError(
    `The queue needs redis-server.${failures.join('')}\nSet REDIS_URL, or install it: ${installLine()}`,
  );
}
