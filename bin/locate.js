// A checkout runs its TypeScript as it is, so no build can be stale. An installed package has only dist/.
import { existsSync } from 'node:fs';
import module from 'node:module';

if (parseInt(process.versions.node) < 26)
  throw new Error(`birte needs Node 26 or later, and this is ${process.version}. See nodejs.org.`);
module.enableCompileCache();

/** The URL of a source, or of its bundle. */
export function locate(source, bundle) {
  const url = new URL(`../${source}`, import.meta.url);
  return existsSync(url) ? url : new URL(`../dist/${bundle}`, import.meta.url);
}
