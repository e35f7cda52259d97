// One small model, used in each of the three ways after its folder has been moved.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as textOf } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { birte, startBirte } from '@birte/cli/testing/birte';
import { redisOf } from '@birte/cli/testing/tiny-runs';
import { loadExtractor, readDataset, score, train, UserError } from '@birte/library';
import { commandPath, packageRoot } from '@birte/platform';
import { useChromium } from '@birte/report/testing/chromium';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { namesIn, nearly, ownProject, tinySettings } from './testing/own-project.ts';

const { folder, home, writeDataset } = ownProject();
const records = ['Mira Tesk', 'Odo Brandt', 'Ila Venn', '<b>Sole'].flatMap((person) =>
  ['Dorn', 'Vell', 'Arland'].flatMap((place) => [
    [`${person} lives in ${place}.`, [person, 'livesIn', place]],
    [`${place} honours ${person}.`, [place, 'honours', person]],
  ]),
);
const test = [...records.slice(14), ['Nobody knows Zed.', ['Nobody', 'knows', 'Zed']]];
const dataset = writeDataset('people', { train: records, dev: records, test });
const options = { dataset, profile: 'quick', epochs: 25, set: tinySettings };
const tinyFlags = Object.entries(tinySettings).map(([key, value]) => `--set=${key}=${value}`);
const texts = test.map(([text]) => text);
const moved = join(folder, 'moved model');
const jsonLines = (output) => output.trimEnd().split('\n').map(JSON.parse);
const childOf = (pid) => Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ')[0]);
let run, expected;

beforeAll(async () => {
  run = await train(options);
  cpSync(run.modelDir, moved, { recursive: true });
  const extractor = await loadExtractor(moved);
  expected = await extractor.extract(texts).finally(extractor.dispose);
  expect(namesIn(expected[0])).toEqual([test[0][1]]);
});

describe('the library', () => {
  it('records the run that the command would, and does not repeat it', async () => {
    const { stdout, stderr } = await birte([
      'train',
      `--dataset=${dataset}`,
      '--profile=quick',
      '--epochs=25',
      ...tinyFlags,
      '--json',
    ]);
    expect(stderr).toContain('is not repeated');
    expect(JSON.parse(stdout)).toMatchObject(run);
    expect(await train(options)).toEqual(run);
  });

  it('scores its extractions as the run was scored', async () => {
    const gold = (await readDataset(dataset)).splits.test;
    expect(await score({ predicted: expected, gold })).toEqual(run.test);
    expect(await score({ predicted: expected, gold: join(dataset, 'test.json') })).toEqual(run.test);
    await expect(score({ predicted: expected.slice(1), gold })).rejects.toThrow('The texts do not match');
  });

  it('names what is wrong with a call', async () => {
    await expect(train({ ...options, batchSize: 2 })).rejects.toThrow('no option "batchSize"');
    await expect(train({ ...options, seed: 2, signal: AbortSignal.abort() })).rejects.toThrow('aborted');
    await expect(loadExtractor(dataset)).rejects.toThrow(UserError);
    await expect(loadExtractor(moved, { threshold: 2 })).rejects.toThrow('between 0 and 1');
    const extractor = await loadExtractor(run.runId);
    await expect(extractor.extract('text')).rejects.toThrow('an array');
    await expect(extractor.extract(['a', null])).rejects.toThrow('texts[1] is not a string');
    const underWay = expect(extractor.extract(Array(5000).fill(texts[0]))).rejects.toThrow('disposed');
    await extractor.dispose();
    await underWay;
    await expect(extractor.extract(texts)).rejects.toThrow('disposed');
  });

  it('is imported by name, loads no addon, and lets a program end without disposing', async () => {
    const script = `import { loadExtractor } from 'birte';
      const results = await (await loadExtractor(process.argv[1])).extract(process.argv.slice(2));
      const addons = process.report.getReport().sharedObjects.filter((name) => /\\.node$|tensorflow/.test(name));
      console.log(JSON.stringify({ results, addons }));`;
    const args = ['--input-type=module', '--eval', script, moved, ...texts];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: packageRoot });
    expect(JSON.parse(stdout)).toEqual({ results: expected, addons: [] });
  });
});

describe('extract', () => {
  const extract = (args, input = '') => birte(['extract', '--model', moved, ...args], { input });
  function startExtract() {
    const child = spawn(process.execPath, [commandPath, 'extract', '--model', moved]);
    onTestFinished(() => void child.kill());
    return child;
  }

  it("gives the library's triples, a line for each line, and with `score` the run's score", async () => {
    const [input, output] = ['texts.txt', 'out.jsonl'].map((name) => join(folder, name));
    writeFileSync(input, `\ufeff${[...texts, '', ''].join('\r\n')}`);
    const { stdout, stderr, status } = await extract([input]);
    expect([status, stderr]).toEqual([0, '']);
    // The command makes other batches, and a product's rounding depends on its shape.
    expect(jsonLines(stdout)).toEqual(
      [...nearly(expected, 5), { text: '', triples: [] }].map((record) => ({ source: input, ...record })),
    );
    writeFileSync(output, stdout);
    const scored = await birte(['score', '--pred', output, '--gold', join(dataset, 'test.json'), '--json']);
    expect(JSON.parse(scored.stdout)).toMatchObject(run.test);
  });

  it("takes a run's id in a home that was moved, and writes CSV that `score` reads", async () => {
    const [env, output] = [{ BIRTE_HOME: `${home} moved` }, join(folder, 'out.csv')];
    renameSync(home, env.BIRTE_HOME);
    onTestFinished(() => renameSync(env.BIRTE_HOME, home));
    const args = ['extract', '--model', run.runId.slice(0, 5), '--format=csv'];
    writeFileSync(output, (await birte(args, { env, input: texts.join('\n') })).stdout);
    expect(await score({ predicted: output, gold: join(dataset, 'test.json') })).toEqual(run.test);
  });

  it('finds more under a lower threshold, and answers the lines before a fault', async () => {
    const input = Buffer.from(`${texts[0]}\nBelém\n`, 'latin1');
    const { stdout, stderr, status } = await extract(['--threshold=0.000001'], input);
    expect(jsonLines(stdout)[0].triples.length).toBeGreaterThan(1);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('standard input, line 2: this is not UTF-8'),
    ]);
  });

  it('answers each line of a slow input, and ends quietly when the reader goes', async () => {
    const child = startExtract();
    const [stderr, closed] = [textOf(child.stderr), once(child, 'close')];
    for (const [index, text] of texts.slice(0, 2).entries()) {
      child.stdin.write(`${text}\n`);
      expect(namesIn(JSON.parse((await once(child.stdout, 'data'))[0]))).toEqual(namesIn(expected[index]));
    }
    child.stdout.destroy();
    child.stdin.write(`${texts[0]}\n`);
    expect([(await closed)[0], await stderr]).toEqual([0, '']);
  });

  it.each([
    ['a line past the limit', [], 'a'.repeat(1e6 + 1), 'line 1: a line may have 1 MB at most'],
    ['a JSON file', [join(dataset, 'test.json')], '', 'data convert'],
    ['an unknown format', ['--format=xml'], '', 'jsonl, csv, ntriples'],
    ['an unknown model', ['--model=no-such'], '', 'neither a model folder nor a run'],
  ])('refuses %s', async (_, args, input, cause) => {
    expect(await extract(args, input)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});

describe('serve', () => {
  const newPage = useChromium();
  let server, url;
  const post = (body) => fetch(`${url}/extract`, { method: 'POST', body: JSON.stringify(body) });
  const get = async (path) => (await fetch(url + path)).text();
  beforeAll(async () => {
    server = startBirte(['serve', '--model', moved, '--port=0']);
    [url] = await once(createInterface(server.child.stdout), 'line');
  });
  afterAll(() => void server.child.kill());

  it("gives the library's triples, also to many at once", async () => {
    expect(await (await post({ texts })).json()).toEqual({ results: expected });
    const singles = await Promise.all(texts.map(async (text) => (await post({ text })).json()));
    expect(singles.map(namesIn)).toEqual(expected.map(namesIn));
    expect((await post({ text: 'é'.repeat(500_001) })).status).toBe(413);
  });

  it("outlives its model's process", async () => {
    const pid = childOf(server.child.pid);
    process.kill(pid, 'SIGKILL');
    await vi.waitFor(() => expect(existsSync(`/proc/${pid}`)).toBe(false), 60_000);
    expect(await (await post({ texts })).json()).toEqual({ results: expected });
  });

  it('shows the report as it stands, and needs no Redis before a run is queued', async () => {
    const before = await get('/report');
    expect(before).toContain('people');
    await birte(['runs', 'import', join(packageRoot, 'packages/results/src/fixtures/export-1.jsonl')]);
    expect(await get('/report')).not.toBe(before);
    expect(await get('/queue')).toContain('test F1');
    expect(existsSync(join(home, 'redis'))).toBe(false);
  });

  it('highlights pasted text in Chromium, as text, and refuses one past the limit', async (context) => {
    const { page, faults } = await newPage(context);
    await page.goto(url);
    const submit = async (text) => {
      await page.getByLabel('Paste some text').fill(text);
      await page.getByRole('button', { name: 'Extract' }).click();
    };
    await submit('<b>Sole lives in Dorn.');
    expect(await page.locator('article li i').innerText()).toBe('livesIn');
    expect(await page.locator('article p mark').allInnerTexts()).toEqual(['<b>Sole', 'Dorn']);
    // It was trained on a user's texts, so it offers none of them.
    expect(await page.locator('.example').count()).toBe(0);
    await submit(`${'語'.repeat(5000)}\n`.repeat(67));
    await page.getByRole('alert').getByText('1 MB in a text').waitFor();
    expect(faults).toEqual([]);
  });

  it("follows a worker's progress in Chromium", async (context) => {
    const { page, faults } = await newPage(context);
    await page.goto(`${url}/queue`);
    page.setDefaultTimeout(120_000);
    const sweep = (...flags) => birte(['sweep', `--dataset=${dataset}`, ...tinyFlags, ...flags]);
    await sweep('--seeds=7', '--epochs=2');
    await sweep('--seeds=8,9', '--epochs=100000');
    await page.getByRole('heading', { name: 'Waiting 3' }).waitFor();
    await page.getByText('No worker is attached').waitFor();

    const worker = startBirte(['worker', '--gpus=cpu', '--slots=1']);
    onTestFinished(() => (worker.child.kill(), worker.done));
    await page.locator('#finished li', { hasText: /seed 7.*\d\.\dtest F1/ }).waitFor();
    const slot = page.locator('#slots li', { hasText: /seed 8.*\d\/100000epoch.*\d\.\ddev F1\d.*left/ });
    const epoch = async () => parseInt(await slot.locator('.figure').first().innerText());
    const first = await epoch();
    await vi.waitFor(async () => expect(await epoch()).toBeGreaterThan(first), {
      timeout: 60_000,
      interval: 300,
    });
    expect(await page.locator('#waiting li').innerText()).toContain('seed 9');
    await slot.getByRole('link').click();
    await page.locator('pre', { hasText: /epoch \d+\/100000/ }).waitFor();
    expect(faults).toEqual([]);
  });

  it('refuses a port that is taken, and leaves nothing behind when it is stopped', async () => {
    const second = await birte(['serve', `--port=${new URL(url).port}`]);
    expect([second.status, second.stderr]).toEqual([2, expect.stringContaining('Choose another --port')]);
    const pid = childOf(server.child.pid);
    server.child.kill();
    expect((await server.done).status).toBe(0);
    expect(existsSync(`/proc/${pid}`)).toBe(false);
    await vi.waitFor(() => expect(redisOf(home)).toEqual([]), 60_000);
  });
});
