import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { chromium } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { buildReport } from '../report.ts';
import { datasetRef, seedsScoring } from '../testing/made-up-runs.ts';
import { program } from '../testing/programs.ts';
import { awkward, awkwardInput } from '../testing/read-report.ts';
import { writeReport } from '../write-report.ts';

/** Opens a report of WebNLG and the awkward dataset at a phone's width. */
async function openReport(context) {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const browser = await chromium.launch({
    executablePath: program(context, names, 'BIRTE_TEST_CHROMIUM'),
  });
  onTestFinished(() => browser.close());
  const input = awkwardInput();
  input.runs.push(...seedsScoring({}, datasetRef('webnlg'), [80, 82]));
  const report = buildReport(input);
  const out = scratchFolder();
  await writeReport(report, out);

  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const events = [];
  for (const name of ['console', 'pageerror', 'dialog', 'request']) page.on(name, () => events.push(name));
  await page.goto(pathToFileURL(join(out, 'index.html')).href);
  return { page, events, ownFolder: join(out, report.editions[1].folder) };
}

describe('the page in Chromium', () => {
  it('fits a phone, loads nothing, shows text as text, and answers its controls', async (context) => {
    const { page, events, ownFolder } = await openReport(context);
    const visible = (selector) => page.locator(`${selector}:visible`);
    const pageWidth = () => page.evaluate(() => document.documentElement.scrollWidth);

    const score = await visible('#table-2 td').filter({ hasText: '81.0' }).first().boundingBox();
    expect(score.x + score.width).toBeLessThan(360);
    expect(await pageWidth()).toBe(360);

    await page.locator('select').first().selectOption({ index: 1 });
    expect(await page.locator('#table-2').isVisible()).toBe(false);
    expect(await pageWidth()).toBe(360);
    expect(await visible('h2').first().innerText()).toContain(awkward.dataset);
    expect(await visible('figure svg').first().textContent()).toContain(awkward.dataset);

    const mistake = visible('article').first();
    expect(await mistake.locator('p').innerText()).toBe(`1 ${awkward.text}`);
    expect(await mistake.locator('mark.missed').allInnerTexts()).toEqual(['=SUM(A1)', 'Tesk & Co']);
    expect(await mistake.locator('mark.spurious').allInnerTexts()).toEqual([
      '<script>alert(1)</script>',
      'owns',
    ]);
    expect(await visible('article').count()).toBe(2);
    await visible('input[type=search]').fill('NOT IN THE TEXT');
    expect(await visible('article p').allInnerTexts()).toEqual(['2 Orlo']);

    expect(await visible('.curve-1').count()).toBe(2);
    await visible('.legend input').nth(1).uncheck();
    expect(await visible('.curve-1').count()).toBe(0);

    expect(await page.locator('script').count()).toBe(1);
    expect(events).toEqual(['request']);

    // As a file, a plot is parsed as XML, which forgives nothing.
    await page.goto(pathToFileURL(join(ownFolder, 'ablation-effects.svg')).href);
    expect(await page.locator('parsererror').count()).toBe(0);
    expect(await page.locator('svg').textContent()).toContain(awkward.dataset);
  });
});
