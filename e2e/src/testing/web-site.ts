import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '@birte/platform';
import { bundleWeb } from '@birte/tools/bundle-web';
import { build, preview } from 'vite';
import { afterAll, beforeAll } from 'vitest';

/** The example page, built by Vite as a user's project would be, and served until the test file ends. It serves what is put in `folder`. */
export function useWebSite() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'birte-web-')));
  const site = { folder: join(root, 'dist'), url: '' };
  let server;
  beforeAll(async () => {
    const installed = join(root, 'node_modules', 'birte');
    mkdirSync(installed, { recursive: true });
    cpSync(join(packageRoot, 'package.json'), join(installed, 'package.json'));
    await bundleWeb(join(installed, 'dist', 'web'));
    cpSync(join(packageRoot, 'apps/web/example'), root, { recursive: true });
    writeFileSync(
      join(root, 'bare.html'),
      `<script type="module">import * as birte from 'birte/web'; globalThis.birte = birte;</script>`,
    );
    const settings = { root, configFile: false, logLevel: 'error' };
    await build({
      ...settings,
      build: { rolldownOptions: { input: ['index.html', 'bare.html'].map((page) => join(root, page)) } },
    });
    server = await preview({ ...settings, preview: { host: '127.0.0.1', port: 0 } });
    [site.url] = server.resolvedUrls.local;
  });
  afterAll(async () => {
    await server?.close();
    rmSync(root, { recursive: true, force: true });
  });
  return site;
}
