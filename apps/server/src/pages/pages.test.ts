// The pages in Chromium. A stand-in model lets a test choose each answer; e2e has a real one, and a real worker.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { TooLarge } from '@birte/extraction';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { buildReport } from '@birte/report';
import { useChromium } from '@birte/report/testing/chromium';
import { datasetRef, seedsScoring } from '@birte/report/testing/made-up-runs';
import { openResults } from '@birte/results';
import { parse } from 'csv-parse/sync';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../server.ts';

const TOKEN = '0123456789abcdef';
const TEXT =
  '<b>Mira</b> founded =Orlo. Nothing </textarea><script>alert(1)</script> here.\nOdo founded Vell.';
const newPage = useChromium();

/** Finds each "X founded Y." */
function record({ source, text }) {
  const triples = [...text.matchAll(/(\S+) founded (\S+)\./dg)].map(({ indices }) => {
    const [evidence, ...spans] = indices.map(([start, end]) => ({ start, end }));
    const [subject, object] = spans.map((span, index) => ({
      text: text.slice(span.start, span.end),
      ...span,
      type: ['Person', '<Org>'][index],
    }));
    return { subject, relation: 'founded<', object, score: 0.875, evidence };
  });
  return { source, text, entities: triples.flatMap(({ subject, object }) => [subject, object]), triples };
}

beforeEach(() => {
  vi.stubEnv('BIRTE_HOME', join(scratchFolder(), 'home'));
  vi.stubEnv('REDIS_URL', '');
});

async function open(context, path, { token = undefined, ...options } = {}) {
  const extract = vi.fn(async (texts) => texts.map(record));
  const extractor = {
    relations: ['founded<'],
    entityTypes: ['Person', '<Org>'],
    examples: ['Ila founded Dorn.'],
    extract,
  };
  const settings = {
    host: '127.0.0.1',
    token,
    extractor,
    report: async () => buildReport({ runs: [] }).files.get('index.html'),
  };
  const opened = await newPage(context, options);
  let server = await startServer({ ...settings, port: 0 });
  const { url } = server;
  const stop = async () => void (await server?.close(), (server = null));
  const restart = async (changes = {}) => {
    await stop();
    server = await startServer({ ...settings, port: Number(new URL(url).port), ...changes });
  };
  onTestFinished(stop);
  const { page } = opened;
  const response = await page.goto(url + path);
  const submit = async (text) => {
    await page.getByLabel('Paste some text').fill(text);
    await page.keyboard.press('Control+Enter');
  };
  const alerts = (text) => page.getByRole('alert').filter({ hasText: text }).waitFor();
  return { ...opened, response, url, extract, stop, restart, submit, alerts };
}

describe('the extraction page', () => {
  it('shows that it works, and then each passage with its typed entities, triples and graph', async (context) => {
    const { page, extract, submit, faults, pageWidth, tabTo } = await open(context, '/', { width: 390 });
    const { promise, resolve } = Promise.withResolvers();
    extract.mockImplementationOnce(async (texts) => (await promise, texts.map(record)));
    await submit(TEXT);
    await page.getByRole('status').getByText('Extracting').waitFor();
    resolve();
    await page.getByRole('heading', { name: '2 triples' }).waitFor();
    expect(
      await page
        .locator('article')
        .evaluateAll((all) =>
          all.map((one) => [...one.querySelectorAll('p, li')].map((part) => part.textContent)),
        ),
    ).toEqual([
      ['<b>Mira</b> founded =Orlo.', '<b>Mira</b> founded< =Orloscore 0.88'],
      ['Nothing </textarea><script>alert(1)</script> here.'],
      ['Odo founded Vell.', 'Odo founded< Vellscore 0.88'],
    ]);
    expect(
      await page
        .locator('article p mark')
        .evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark, '::after').content)),
    ).toEqual(['"Person"', '"<Org>"', '"Person"', '"<Org>"']);
    expect(
      await page.getByRole('img').evaluateAll((parts) => parts.map(({ ariaLabel }) => ariaLabel).sort()),
    ).toEqual(['<b>Mira</b> founded< =Orlo', 'Odo founded< Vell']);
    await tabTo(page.locator('article li').last());
    expect(await page.locator('.picked').allInnerTexts()).toEqual(['Odo', 'Vell']);
    expect([await page.locator('script').count(), await pageWidth(), faults]).toEqual([1, 390, []]);
  });

  it('says what the model knows, and takes an example to its downloads by keyboard', async (context) => {
    const { page, tabTo, clipboard } = await open(context, '/');
    expect(await page.locator('.knows').innerText()).toMatch(
      /1 relation and 2 entity types\s+founded<\s+Person\s+<Org>/,
    );
    const press = (name) =>
      tabTo(page.getByRole('button', { name })).then(() => page.keyboard.press('Enter'));
    await press('Ila founded Dorn.');
    const files = {};
    for (const name of ['CSV', 'JSON Lines', 'GraphML']) {
      const [download] = await Promise.all([page.waitForEvent('download'), press(`Download as ${name}`)]);
      files[download.suggestedFilename()] = readFileSync(await download.path(), 'utf8');
    }
    expect(parse(files['triples.csv'], { columns: true })).toMatchObject([
      { subject: 'Ila', relation: 'founded<', object: 'Dorn' },
    ]);
    expect(JSON.parse(files['triples.jsonl'])).toEqual(record({ text: 'Ila founded Dorn.' }));
    expect(files['triples.graphml'].match(/<(node|edge) /g)).toEqual(['<node ', '<node ', '<edge ']);
    await press('Copy as CSV');
    await page.getByText('Copied as CSV').waitFor();
    expect(await clipboard()).toBe(files['triples.csv']);
  });

  it('puts each error above the text, which it keeps', async (context) => {
    const { page, extract, submit, alerts, stop, restart } = await open(context, '/');
    const field = page.getByLabel('Paste some text');
    vi.spyOn(console, 'error').mockImplementation(() => {});
    for (const [cause, words] of [
      [() => extract.mockRejectedValueOnce(new TooLarge('texts[0]')), '1 MB in a text'],
      [
        () => extract.mockRejectedValueOnce(new Error("The model's process ended with SIGKILL. Try again.")),
        'process ended',
      ],
      [stop, 'does not answer'],
    ]) {
      await cause();
      await submit(TEXT);
      await alerts(words);
      expect((await page.getByRole('alert').boundingBox()).y).toBeLessThan((await field.boundingBox()).y);
      expect(await field.inputValue()).toBe(TEXT);
    }
    await restart();
    for (const name of ['Report', 'Queue', 'Extract'])
      await page.getByRole('link', { name, exact: true }).click();
    await page.getByRole('button', { name: 'Extract' }).click();
    await page.getByRole('heading', { name: '2 triples' }).waitFor();
    expect(await page.getByRole('alert').textContent()).toBe('');
  });
});

describe('signing in', () => {
  const as = (password) => ({ token: TOKEN, httpCredentials: { username: 'anyone', password } });

  it('explains a wrong token in a page', async (context) => {
    const { response, alerts } = await open(context, '/', as('wrong'));
    expect(response.status()).toBe(401);
    await alerts('give the value of BIRTE_TOKEN as the password');
  });

  it('works with the token, and keeps the text once that is no longer the right one', async (context) => {
    const { page, submit, alerts, restart } = await open(context, '/', as(TOKEN));
    await submit(TEXT);
    await page.getByRole('heading', { name: '2 triples' }).waitFor();
    await restart({ token: `${TOKEN}-new` });
    await submit(TEXT);
    await alerts('did not accept the token');
    expect(await page.getByLabel('Paste some text').inputValue()).toBe(TEXT);
  });
});

describe('the queue page', () => {
  function storeRuns() {
    using store = openResults();
    const [done, failed] = seedsScoring({}, datasetRef('<b>mine'), [81.5, 0]);
    store.importRuns([done]);
    store.record({ plan: failed, log: 'Last <words>\n', status: 'failed', error: 'Out of <memory>.' });
    return failed.runId;
  }

  it('follows the runs by itself, keeps the focus, and says when the server is gone', async (context) => {
    const { page, alerts, stop, restart, tabTo, faults, pageWidth } = await open(
      context,
      '/queue/queue/runs',
      { width: 390 },
    );
    await page.getByText('No run yet').waitFor();
    const runId = storeRuns();
    await page.locator('#finished').getByText('81.5').first().waitFor();
    expect(await page.locator('#failed li').innerText()).toMatch(/<b>mine, seed 2.*Out of <memory>\./s);
    expect(await pageWidth()).toBe(390);
    await tabTo(page.getByLabel(`Log of ${runId}`));

    await stop();
    await alerts('The server does not answer');
    expect(await page.locator('#finished li').count()).toBe(1);
    {
      using store = openResults();
      store.setStatus([runId], 'diverged', 'The loss is NaN.');
    }
    await restart();
    await page.getByText('The loss is NaN.').waitFor();
    expect(await page.getByRole('alert').textContent()).toBe('');
    await page.keyboard.press('Enter');
    expect(await page.locator('pre').innerText()).toBe('Last <words>\n');
    expect(faults).toEqual([]);
  });

  it('shows what the database knows when Redis refuses', async (context) => {
    const redis = createServer((socket) => socket.destroy());
    await once(redis.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void redis.close());
    vi.stubEnv('REDIS_URL', `redis://127.0.0.1:${redis.address().port}`);
    storeRuns();
    const { page, response, alerts } = await open(context, '/queue');
    await alerts('Cannot use Redis');
    expect([response.status(), await page.locator('#finished li').count()]).toEqual([503, 1]);
  });
});
