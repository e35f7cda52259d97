// npm's `prepare` step: builds what a tarball or an install from a git URL carries in dist/.
import { statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildIfStale } from './build.js';

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const writtenAt = (path) => statSync(inRoot(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm also runs this step for `npm ci` and for every `npx birte` in a checkout, which need no types.
if (!['ci', 'exec'].includes(process.env.npm_command)) {
  await buildIfStale();
  if (writtenAt('dist/library.d.ts') < writtenAt('dist/stamp')) {
    const { generateDtsBundle } = await import('dts-bundle-generator');
    const [types] = generateDtsBundle(
      [
        {
          filePath: inRoot('apps/library/src/library.entry.ts'),
          output: { noBanner: true, exportReferencedTypes: false },
        },
      ],
      { preferredConfigPath: inRoot('tsconfig.base.json') },
    );
    writeFileSync(inRoot('dist/library.d.ts'), types);
  }
}
