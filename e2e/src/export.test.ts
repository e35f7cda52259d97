// One model's exports, through the command, the library, the server and the example page.
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { birte, startBirte } from '@birte/cli/testing/birte';
import { loadExtractor, readDataset, train } from '@birte/library';
import { packageRoot } from '@birte/platform';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { useChromium } from '@birte/report/testing/chromium';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { namesIn, nearly, ownProject } from './testing/own-project.ts';
import { useWebSite } from './testing/web-site.ts';

const { folder } = ownProject();
const site = useWebSite();
const newPage = useChromium();
const exported = join(folder, 'my export');
/** No program can be found, and nothing has been downloaded or built. */
const bare = { PATH: '', BIRTE_CACHE: join(folder, 'no cache'), BIRTE_HOME: join(folder, 'no home') };
let run, texts, expected, fp32;

async function exportTo(out, args = [], env = {}) {
  const { stdout, stderr, status } = await birte(
    ['export', '--model', run.modelDir, '--out', out, '--json', ...args],
    { env },
  );
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function changedCopy(change, copy = scratchFolder()) {
  cpSync(exported, copy, { recursive: true });
  change((name) => join(copy, name));
  return copy;
}

beforeAll(async () => {
  run = await train({ dataset: 'sample', epochs: 10, set: { 'train.precision': 'fp32' } });
  texts = (await readDataset('sample')).splits.test.slice(0, 60).map(({ text }) => text);
  const extractor = await loadExtractor(run.modelDir);
  expected = await extractor.extract(texts).finally(extractor.dispose);
  expect(expected.flatMap(namesIn).length).toBeGreaterThan(30);
  fp32 = await exportTo(exported, [], bare);
});

it('extracts through the command, the library and the server, with no TensorFlow, Python or compiler', async () => {
  const { stdout } = await birte(['extract', '--model', exported], { env: bare, input: texts.join('\n') });
  expect(stdout.trimEnd().split('\n').map(JSON.parse)).toEqual(nearly(expected, 3));
  const extractor = await loadExtractor(exported);
  expect(await extractor.extract(texts).finally(extractor.dispose)).toEqual(nearly(expected, 3));
  const server = startBirte(['serve', '--model', exported, '--port=0'], { env: bare });
  onTestFinished(() => (server.child.kill(), server.done));
  const [url] = await once(createInterface(server.child.stdout), 'line');
  const response = await fetch(`${url}/extract`, { method: 'POST', body: JSON.stringify({ texts }) });
  expect(await response.json()).toEqual({ results: nearly(expected, 3) });
  expect([bare.BIRTE_CACHE, bare.BIRTE_HOME].filter(existsSync)).toEqual([]);
});

it('loads neither SQLite, BullMQ nor the report to extract', async () => {
  const log = join(folder, 'modules.txt');
  const hook = join(folder, 'hook.mjs');
  writeFileSync(
    hook,
    `import { appendFileSync } from 'node:fs'; import { registerHooks } from 'node:module';
     registerHooks({ load: (url, context, next) => (appendFileSync(${JSON.stringify(log)}, url + '\\n'), next(url, context)) });`,
  );
  await birte(['extract', '--model', exported], {
    env: { NODE_OPTIONS: `--import "${hook}"` },
    input: texts[0],
  });
  const modules = readFileSync(log, 'utf8');
  expect(modules).toContain('onnxruntime-node');
  expect(modules.match(/.*(sqlite|drizzle|bullmq|ioredis|tensorflow|packages\/report).*/g)).toBeNull();
});

describe('--int8', () => {
  it('is about a quarter of the size, and loses at most 0.3 points of dev F1', async () => {
    const { bytes, dev } = await exportTo(join(folder, 'int8'), ['--int8']);
    expect(bytes).toBeLessThan(0.45 * fp32.bytes);
    expect(dev.before).toBeGreaterThan(0.5);
    expect(dev.before - dev.after).toBeLessThanOrEqual(0.003);
  });

  it('asks for texts where the data is not at hand, and then reports agreement', async () => {
    const [model, file, out] = ['private', 'texts.txt', 'by texts'].map((name) => join(folder, name));
    cpSync(run.modelDir, model, { recursive: true });
    writeFileSync(
      join(model, 'model.json'),
      readFileSync(join(model, 'model.json'), 'utf8').replace('"dataset": "sample"', '"dataset": "mine"'),
    );
    const refused = await birte(['export', '--model', model, '--out', out, '--int8'], { env: bare });
    expect([refused.status, refused.stderr, existsSync(out)]).toEqual([
      2,
      expect.stringContaining('--texts FILE'),
      false,
    ]);
    writeFileSync(file, texts.join('\n'));
    const { dev, agreement } = await exportTo(out, ['--int8', '--model', model, '--texts', file], bare);
    expect([dev, agreement >= 0.98]).toEqual([null, true]);
  });
});

it('replaces an earlier export, and no other folder', async () => {
  const [again, other] = [changedCopy((file) => writeFileSync(file('old.onnx'), '')), join(folder, 'papers')];
  await exportTo(again);
  expect(readdirSync(again)).toEqual(readdirSync(exported));
  mkdirSync(other);
  writeFileSync(join(other, 'thesis.tex'), '');
  for (const out of [other, run.modelDir]) {
    const before = readdirSync(out);
    const { status, stderr } = await birte(['export', '--model', run.modelDir, '--out', out]);
    expect([status, stderr, readdirSync(out)]).toEqual([2, expect.stringContaining('new or empty'), before]);
  }
});

const edit = (file, change) => writeFileSync(file, change(readFileSync(file)));
const faults = [
  ['cut short', (file) => truncateSync(file('weights.bin'), 1000), 'weights.bin has 1000 bytes'],
  [
    'with a tail of zeros',
    (file) => edit(file('weights.bin'), (bytes) => bytes.fill(0, 5000)),
    'does not match its checksum',
  ],
  ['without a graph', (file) => rmSync(file('relation.onnx')), 'relation.onnx'],
  ['without its manifest', (file) => rmSync(file('export.json')), 'export.json'],
  [
    'from a newer birte',
    (file) => edit(file('export.json'), (bytes) => `${bytes}`.replace('"format":1', '"format":2')),
    'Upgrade birte',
  ],
];

it.each(faults)('refuses an export %s', async (_, change, cause) => {
  await expect(loadExtractor(changedCopy(change))).rejects.toThrow(cause);
});

it('opens an export of format 1', async () => {
  const extractor = await loadExtractor(join(packageRoot, 'packages/serving/src/fixtures/export-format-1'));
  const [record] = await extractor.extract(['Marra Velen was born in Torford .']).finally(extractor.dispose);
  expect(namesIn(record)).toEqual([['Marra Velen', 'born in', 'Torford']]);
});

describe('in Chromium', () => {
  it('runs the example page on an int8 export', async (context) => {
    const { page, faults } = await newPage(context);
    await exportTo(join(site.folder, 'model'), ['--int8']);
    await page.goto(site.url);
    await page.getByText('Ready.').waitFor();
    expect(page.workers()).toHaveLength(1);
    await page.getByLabel('Text').fill(texts.slice(0, 5).join(' '));
    await page.getByRole('button', { name: 'Extract' }).click();
    await page.getByText('Triples found').waitFor();
    const extractor = await loadExtractor(join(site.folder, 'model'));
    const [record] = await extractor.extract([texts.slice(0, 5).join(' ')]).finally(extractor.dispose);
    const rows = (await page.locator('tbody tr').allInnerTexts()).map((row) => row.split('\t').slice(0, 3));
    expect([rows.length > 0, rows, faults]).toEqual([true, namesIn(record), []]);
  });

  it('tells of its progress, and refuses what Node refuses', async (context) => {
    const { page } = await newPage(context);
    await page.goto(`${site.url}bare.html`);
    const load = (url) =>
      page.evaluate(async (address) => {
        const shares = [];
        await globalThis.birte.loadExtractor(address, {
          onProgress: ({ loaded, total }) => shares.push(loaded / total),
        });
        return shares;
      }, url);
    changedCopy(() => {}, join(site.folder, 'whole'));
    const shares = await load('whole');
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
    for (const [index, [, change, cause]] of faults.entries()) {
      changedCopy(change, join(site.folder, `fault-${index}`));
      await expect(load(`fault-${index}`)).rejects.toThrow(cause);
    }
  });
});
