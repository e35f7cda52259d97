import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { evaluate } from '@birte/metrics';
import { packageRoot } from '@birte/platform';
import { readExport } from '@birte/results';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildReport } from '../report.ts';
import { useChromium } from '../testing/chromium.ts';
import { datasetRef, madeUpRun, prediction, seedsScoring } from '../testing/made-up-runs.ts';
import { awkward, awkwardInput, linesOf } from '../testing/read-report.ts';
import { writeReport } from '../write-report.ts';

const newPage = useChromium();
const out = mkdtempSync(join(tmpdir(), 'birte-page-'));
const fileUrl = (path) => pathToFileURL(join(out, path)).href;
const [lives, works] = ['lives', 'works'].map((relation) => (object) => ['Mira', relation, object]);
const mistakes = [
  prediction('Mira Orlo Vell', [lives('Orlo')], [works('Vell')]),
  prediction('Mira Dorn Vell', [works('Dorn'), lives('Vell')], [lives('Vell'), lives('Dorn')]),
  prediction('Mira Arland', [works('Arland')], [works('Arland')]),
];
let report;

// The recorded ablations, and made-up runs of another profile, of the sample and of the awkward dataset.
beforeAll(async () => {
  const { runs, predictionsOf } = awkwardInput();
  const folder = join(packageRoot, 'experiments/results');
  for (const name of readdirSync(folder).filter((name) => name.startsWith('quick-webnlg')))
    runs.push(...(await readExport(join(folder, name))));
  const overrides = {
    'train.epochs': 10,
    'train.mentions': 'own',
    'train.rareBoost': 0.3,
    'train.minSteps': 300,
    'train.tuneThresholds': false,
  };
  const sample = madeUpRun({}, datasetRef('sample'), evaluate(mistakes, 'exact', []));
  runs.push(
    sample,
    ...seedsScoring({ profile: 'best' }, datasetRef('webnlg-star'), [94, 95]),
    ...seedsScoring({ profile: 'best', overrides }, datasetRef('webnlg-star'), [71]),
  );
  report = buildReport({ runs, predictionsOf: (id) => (id === sample.runId ? mistakes : predictionsOf(id)) });
  await writeReport(report, out);
});
afterAll(() => rmSync(out, { recursive: true }));

async function open(context, hash = '', options = {}) {
  const opened = await newPage(context, options);
  const requests = [];
  opened.page.on('request', (request) => requests.push(request.url()));
  await opened.page.goto(fileUrl('index.html') + hash);
  const section = (id) => opened.page.locator(`section[id$="/${id}"]`).filter({ visible: true });
  const within = (id, selector) => section(id).locator(selector).filter({ visible: true });
  return { ...opened, requests, section, within };
}

describe('the page in Chromium', () => {
  it("opens on the best score of any profile beside the paper's, and explains its names", async (context) => {
    const { visible, within } = await open(context);
    expect(await visible('h2').first().innerText()).toBe('Findings');
    expect(await visible('.card').first().locator('h3, strong').allInnerTexts()).toEqual([
      'WebNLG*',
      '94.5',
      '93.6',
    ]);
    expect(await within('findings', 'p').last().innerText()).toContain('A profile is a recipe');
    expect(await within('table-4', 'dt').allInnerTexts()).toEqual(expect.arrayContaining(['uif', 'tru']));
  });

  it('keeps its choices through Back, a reload and a shared link', async (context) => {
    const { page, within, section, visible, faults } = await open(context);
    const differences = async () => [
      await section('differences').getByLabel('Dataset').inputValue(),
      await within('differences', 'h3').innerText(),
      Number((await within('differences', 'tbody td:not(.label)').first().innerText()).replace('−', '-')),
    ];
    const on = (dataset) => [
      dataset,
      dataset,
      expect.closeTo(Number(linesOf(report, 'differences.csv', { dataset })[0].value), 2),
    ];
    await section('differences').getByLabel('Dataset').selectOption('WebNLG');
    await within('curves', 'input').first().uncheck();
    const link = page.url();
    for (const leave of [
      () => page.goto(fileUrl('ablation-effects.svg')).then(() => page.goBack()),
      () => page.reload(),
      () =>
        page
          .getByRole('combobox', { name: 'Profile' })
          .selectOption('best')
          .then(() => page.goBack()),
      () => page.goto('about:blank').then(() => page.goto(link)),
    ]) {
      await leave();
      expect(await differences()).toEqual(on('WebNLG'));
      expect(await page.getByRole('combobox', { name: 'Profile' }).inputValue()).toBe('quick');
      expect(await within('curves', '.curve text').allTextContents()).toEqual([
        'TPLinker',
        'ETL-Span',
        'CasRel',
        'OneRel',
      ]);
    }
    for (const [hash, profile] of [
      ['#best/table-2', 'best'],
      ['#table-2', 'quick'],
      ['#gone%/table-2?differences=gone', 'quick'],
    ]) {
      await page.goto(fileUrl('index.html') + hash);
      expect(await within('table-2', 'h2 small').innerText()).toBe(`profile ${profile}`);
      expect(await page.getByRole('combobox', { name: 'Profile' }).inputValue()).toBe(profile);
      expect(await visible('nav [aria-current]').innerText()).toBe('Table 2');
    }
    expect(await differences()).toEqual(on('WebNLG*'));
    expect(faults).toEqual([]);
  });

  it.for(['light', 'dark'])(
    'fills hollow dots with the colour of a %s page',
    async (colorScheme, context) => {
      const { page, within } = await open(context, '', { colorScheme });
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const fills = await within('effects', 'circle').evaluateAll((dots) =>
        dots.map((dot) => getComputedStyle(dot).fill),
      );
      // Only uif and tru, on two datasets, differ from zero.
      expect([fills.length, fills.filter((fill) => fill !== background).length]).toEqual([28, 4]);
    },
  );

  it('copies a table in each format, and unfolds what has no run, by keyboard', async (context) => {
    const { page, within, section, visible, tabTo, clipboard } = await open(context);
    await tabTo(visible('nav a').filter({ hasText: 'Table 2' }));
    await page.keyboard.press('Enter');
    expect(await within('table-2', '.group').allInnerTexts()).toEqual(['WebNLG*', 'WebNLG']);
    await tabTo(within('table-2', 'input'));
    await page.keyboard.press('Space');
    expect(await within('table-2', '.group').count()).toBe(8);
    for (const [name, extension] of Object.entries({ LaTeX: 'tex', Markdown: 'md', CSV: 'csv' })) {
      await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
      await section('table-2').getByText(`Copied as ${name}`).waitFor();
      expect(await clipboard()).toBe(report.files.get(`table-2.${extension}`));
    }
  });

  it('selects the text to copy where there is no clipboard', async (context) => {
    const { page, section } = await open(context);
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await section('table-2').getByLabel('Copy as CSV').click();
    expect(await page.locator('textarea:focus').inputValue()).toBe(report.files.get('table-2.csv'));
  });

  it.for([390, 768, 844, 1280])(
    'shows figures, whole names and its links at %i px',
    async (width, context) => {
      const { visible, within, pageWidth } = await open(context, '#best/table-4', { width });
      const right = (locator) => locator.boundingBox().then((box) => box.x + box.width);
      const row = within('table-4', 'tr').filter({ hasText: 'train.tuneThresholds' });
      expect(await right(row.locator('td').filter({ hasText: '71.0' }).last())).toBeLessThan(width);
      expect(await right(within('table-4', 'h3, .group').filter({ hasText: 'WebNLG*' }))).toBeLessThan(width);
      expect(await pageWidth()).toBe(width);
      const link = await visible('nav [aria-current]').boundingBox();
      expect([link.x > 0, link.x + link.width < width, link.y > 0, link.y < 800]).toEqual([
        true,
        true,
        true,
        true,
      ]);
    },
  );

  it('filters errors by kind and relation together, and paints a correct entity as such', async (context) => {
    const { page, within, section } = await open(context, '#quick-sample/errors');
    const shown = async () => [
      ...(await within('errors', 'article p').allInnerTexts()),
      await within('errors', '.count').innerText(),
    ];
    expect(
      await within('errors', 'article')
        .first()
        .locator('mark')
        .evaluateAll((marks) => marks.map((mark) => `${mark.textContent} ${mark.className}`)),
    ).toEqual(['Mira correct', 'Orlo missed', 'Vell spurious']);
    await section('errors').getByLabel('Relation').selectOption('works');
    expect(await shown()).toEqual(['1 Mira Orlo Vell', '2 Mira Dorn Vell', 'Sentences that match: 2 of 2']);
    await section('errors').getByLabel('Kind').selectOption('missed');
    await page.reload();
    expect(await shown()).toEqual(['2 Mira Dorn Vell', 'Sentences that match: 1 of 2']);
    await section('errors').getByLabel('Find').fill('ORLO');
    expect(await shown()).toEqual(['Sentences that match: 0 of 2']);
  });

  it('tells all curves apart, fits the axis to them, and reads them out', async (context) => {
    const { page, within } = await open(context, '#quick/curves');
    const lowestTick = async () => Number(await within('curves', '.axes text').first().textContent());
    expect(await lowestTick()).toBeGreaterThan(80);
    await within('curves', '.chart').press('ArrowLeft');
    expect(await within('curves', 'legend').innerText()).toBe('Dev F1 by epoch 14');
    const end = await within('curves', '.curve text').filter({ hasText: 'CasRel' }).boundingBox();
    await page.mouse.move(end.x, end.y + end.height / 2);
    expect(await within('curves', '.chosen').innerText()).toMatch(/^CasRel .*\s88\.6$/s);
    await within('curves', 'select[name=curves-axis]').selectOption('whole');
    expect(await lowestTick()).toBeLessThan(50);

    for (const box of await within('curves', 'input').all()) await box.check();
    await within('curves', 'select[name=curves-measure]').selectOption('loss');
    const styles = await within('curves', '.curve path').evaluateAll((paths) =>
      paths
        .map((path) => getComputedStyle(path))
        .map(({ stroke, strokeDasharray }) => stroke + strokeDasharray),
    );
    expect(new Set(styles).size).toBe(19);
  });

  it('loads nothing, and shows text as text', async (context) => {
    const id = report.editions.find(({ dataset }) => dataset === awkward.dataset).folder;
    const { page, visible, within, faults, requests, pageWidth } = await open(context, `#${id}/errors`, {
      width: 360,
    });
    expect(await pageWidth()).toBe(360);
    expect(await visible('.card h3').innerText()).toBe(awkward.dataset);
    expect(await visible('figure svg').first().textContent()).toContain(awkward.dataset);
    expect(await visible('article p').first().innerText()).toBe(`1 ${awkward.text}`);
    await within('errors', 'select[name=relation]').selectOption(awkward.relations[2]);
    await page.reload();
    expect(await visible('article').count()).toBe(1);
    expect(await page.locator('script').count()).toBe(1);
    expect([faults, new Set(requests.map((url) => url.split('#')[0]))]).toEqual([
      [],
      new Set([fileUrl('index.html')]),
    ]);

    // As a file, a plot is parsed as XML, which forgives nothing.
    await page.goto(fileUrl(`${id}/ablation-effects.svg`));
    expect(await page.locator('parsererror').count()).toBe(0);
    expect(await page.locator('svg').textContent()).toContain(awkward.dataset);
  });
});
