import { globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateDtsBundle } from 'dts-bundle-generator';

const root = join(import.meta.dirname, '..', '..');

/** The workspace's packages by path. Found through node_modules, they would count as libraries and not be inlined. */
function workspacePaths(): Record<string, string[]> {
  const entries = globSync(join(root, '{packages/*,apps/*,experiments}/package.json')).flatMap((file) => {
    const { name, exports = {} } = JSON.parse(readFileSync(file, 'utf8')) as {
      name: string;
      exports?: Record<string, string>;
    };
    return Object.entries(exports).map(([subpath, source]) => [
      name + subpath.slice(1),
      [join(dirname(file), source)],
    ]);
  });
  return Object.fromEntries(entries);
}

/** Writes the types of each entry's exports as one file. `entries` are by that file's path in `dist`. */
export function bundleTypes(entries: Record<string, string>, dist: string): void {
  using folder = mkdtempDisposableSync(join(dist, 'types-'));
  const config = join(folder.path, 'tsconfig.json');
  const files = Object.values(entries).map((entry) => join(root, entry));
  const compilerOptions = { paths: workspacePaths(), rootDir: root, lib: ['esnext', 'dom'] };
  writeFileSync(
    config,
    JSON.stringify({ extends: join(root, 'tsconfig.json'), compilerOptions, files, include: [] }),
  );
  const output = { noBanner: true, exportReferencedTypes: false };
  const bundles = generateDtsBundle(
    files.map((filePath) => ({ filePath, output })),
    { preferredConfigPath: config },
  );
  Object.keys(entries).forEach((name, index) => writeFileSync(join(dist, name), bundles[index]));
}
