// Builds `birte/web`: plain modules and their binaries in one folder, for any bundler or for none.
import { copyFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const root = join(import.meta.dirname, '..', '..');
const BINARIES = [
  'onnxruntime-web/ort-wasm-simd-threaded.mjs',
  'onnxruntime-web/ort-wasm-simd-threaded.wasm',
  'sentencex-wasm/sentencex_wasm_bg.wasm',
];

/** Our packages' indexes also list modules for Node. Importing one does nothing, so what is unused can go. */
const dropUnused: Plugin = {
  name: 'drop-unused',
  setup(builder) {
    builder.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (isBuiltin(path)) return { path, external: true, sideEffects: false };
      if (pluginData || kind === 'entry-point' || resolveDir.includes('node_modules')) return undefined;
      return { ...(await builder.resolve(path, { kind, resolveDir, pluginData: true })), sideEffects: false };
    });
  },
};

export async function bundleWeb(outdir: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: ['index', 'worker'].map((name) => join(root, `apps/web/src/browser/${name}.ts`)),
    outdir,
    bundle: true,
    minify: true,
    format: 'esm',
    conditions: ['onnxruntime-web-use-extern-wasm'],
    plugins: [dropUnused],
    metafile: true,
  });
  const left = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  if (left.length > 0)
    throw new Error(`birte/web must need nothing of Node, and it imports ${left.join(', ')}.`);
  for (const file of BINARIES)
    copyFileSync(fileURLToPath(import.meta.resolve(file)), join(outdir, basename(file)));
}
