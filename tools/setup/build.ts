// Builds what an installed package runs: Node strips no types inside node_modules. A checkout needs no build.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundleForBrowser } from '@birte/report';
import { build } from 'esbuild';
import { bundleTypes } from './bundle-types.ts';
import { bundleWeb } from './bundle-web.ts';
import { carryOnnxRuntime } from './carry-onnxruntime.ts';

const root = join(import.meta.dirname, '..', '..');
const dist = join(root, 'dist');
const library = 'apps/library/src/index.ts';
const entries = globSync('{apps,packages}/*/src/**/*.entry.ts', { cwd: root });
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

rmSync(dist, { recursive: true, force: true });
await build({
  entryPoints: { library, ...Object.fromEntries(entries.map((file) => [basename(file, '.ts'), file])) },
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  // These two are pure JavaScript in many small files, which load several times faster from the bundle.
  external: [
    ...Object.keys(dependencies).filter((name) => !['zod', 'drizzle-orm'].includes(name)),
    'onnxruntime-node',
  ],
});
carryOnnxRuntime(dist);
await bundleWeb(join(dist, 'web'));

mkdirSync(join(dist, 'browser'));
for (const file of globSync('{apps,packages}/*/src/**/browser/*.page.{ts,css}', { cwd: root }))
  writeFileSync(join(dist, 'browser', `${basename(file)}.txt`), bundleForBrowser(join(root, file)));

bundleTypes({ 'library.d.ts': library, 'web/index.d.ts': 'apps/web/src/browser/index.ts' }, dist);
