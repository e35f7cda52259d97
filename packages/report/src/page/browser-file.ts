// A page's script and styles are `browser/NAME.page.ts` and `browser/NAME.page.css`, with what they import.
// A checkout bundles them when it needs them, so none is stale. An installed package has them in dist/browser/.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const texts = new Map<string, string>();

export function bundleForBrowser(path: string): string {
  // An installed package has no esbuild.
  const { buildSync } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
  return buildSync({ entryPoints: [path], bundle: true, minify: true, write: false }).outputFiles[0].text;
}

/** The bundle of a file in the folder `browser` beside the caller. */
export function browserFile(caller: ImportMeta, name: string): string {
  return texts.getOrInsertComputed(join(caller.dirname, 'browser', name), (path) =>
    caller.filename.endsWith('.ts') ? bundleForBrowser(path) : readFileSync(`${path}.txt`, 'utf8'),
  );
}
