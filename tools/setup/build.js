// Bundles every *.entry.ts into dist/. Commands then start without compiling TypeScript.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const dist = join(root, 'dist');
const stampFile = join(dist, 'stamp');
/** A command that is still running may yet import a chunk of the build that it started with. */
const KEEP_OLD_CHUNKS_MS = 14 * 24 * 3600 * 1000;
/** Pure JavaScript in many small files, which loads several times faster as part of the bundle. */
const BUNDLED = ['zod', 'drizzle-orm'];

function sourceFiles() {
  return ['packages', 'apps', 'experiments/src']
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((file) => join(root, folder, file)),
    )
    .filter((file) => /\/src\/.*\.\w+$/.test(file.slice(root.length - 1)) && !file.endsWith('.test.ts'))
    .sort();
}

function replaceFile(file, contents) {
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, contents);
  renameSync(draft, file);
}

export async function buildIfStale() {
  const files = sourceFiles();
  const watched = [
    ...files,
    join(root, 'package-lock.json'),
    join(root, 'data', 'catalog.json'),
    fileURLToPath(import.meta.url),
  ];
  const stamp = createHash('sha1')
    .update(watched.map((file) => `${file} ${statSync(file).mtimeMs}`).join())
    .digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  const { build } = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entries = files.filter((file) => file.endsWith('.entry.ts'));
  const { outputFiles } = await build({
    entryPoints: Object.fromEntries(entries.map((file) => [basename(file, '.entry.ts'), file])),
    absWorkingDir: root,
    tsconfig: join(root, 'tsconfig.base.json'),
    outdir: dist,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    write: false,
  });

  mkdirSync(dist, { recursive: true });
  // Chunks go first, so that an entry never names a chunk that is not there yet.
  const isEntry = (output) =>
    entries.some((file) => basename(file, '.entry.ts') === basename(output.path, '.js'));
  for (const output of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b)))
    replaceFile(output.path, output.contents);
  // A package takes this build, and none of the older chunks.
  const packed = ['library.d.ts', ...outputFiles.map(({ path }) => basename(path))];
  replaceFile(join(dist, '.npmignore'), `*\n${packed.map((name) => `!${name}\n`).join('')}`);
  replaceFile(stampFile, stamp);
  for (const file of readdirSync(dist).map((name) => join(dist, name))) {
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > KEEP_OLD_CHUNKS_MS) rmSync(file, { force: true, recursive: true });
  }
}
