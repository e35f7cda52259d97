import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { packageRoot } from '@birte/platform';
import { listen } from '@birte/platform/testing/listen';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, test } from 'vitest';
import { newProject } from '../testing/project.ts';

const tinyBert = join(packageRoot, 'packages', 'training', 'src', 'fixtures', 'tiny-bert');
const HUNG_AFTER = 12;

/** Serves the tiny BERT. The first connection for its weights trickles for longer than a run may be silent, and breaks. */
async function slowHub() {
  const starts = [];
  const url = await listen(async ({ url, method, headers }, response) => {
    const file = join(tinyBert, basename(url));
    response.setHeader('x-repo-commit', 'abc123');
    if (!existsSync(file)) return response.writeHead(404).end();
    const bytes = readFileSync(file);
    if (!file.endsWith('.safetensors')) return response.end(bytes);
    response.setHeader('etag', `"${createHash('sha256').update(bytes).digest('hex')}"`);
    if (method === 'HEAD') return response.end();
    const start = Number(/\d+/.exec(headers.range) ?? 0);
    if (starts.push(start) > 1) {
      const range = `bytes ${start}-${bytes.length - 1}/${bytes.length}`;
      return response.writeHead(206, { 'content-range': range }).end(bytes.subarray(start));
    }
    for (let sent = 0; sent <= HUNG_AFTER; sent++)
      await setTimeout(1000, response.write(bytes.subarray(sent, sent + 1)));
    response.destroy();
  });
  return { url, starts };
}

test('a worker’s slots share one slow download, show it, resume it, and are not taken for hung', async () => {
  const { url, starts } = await slowHub();
  const cache = scratchFolder();
  const project = newProject({
    env: { HF_ENDPOINT: url, HF_HUB_CACHE: cache, HF_HUB_OFFLINE: '', no_proxy: '*' },
  });
  await project.json('sweep', project.tiny[0], '--encoder=org/tiny', '--epochs=1', '--seeds=1,2');
  expect(starts).toEqual([]);
  const { stderr } = await project.worker('--slots=2', '--until-empty', `--hung-after=${HUNG_AFTER}`).done;

  expect(stderr).not.toContain('hung');
  await project.expectFinished(2, 1);
  expect(starts).toEqual([0, HUNG_AFTER + 1]);
  expect(stderr.match(/^Downloading model.safetensors of org\/tiny\.$/gm)).toHaveLength(1);
  expect(readdirSync(cache, { recursive: true }).filter((name) => /\.(incomplete|lock)$/.test(name))).toEqual(
    [],
  );
});
