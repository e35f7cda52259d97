import { chromium } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { program } from './programs.ts';

/** One Chromium for a test file. Gives the function that opens a page, with a list of what went wrong in it. */
export function useChromium() {
  let browser;
  afterAll(async () => (await browser)?.close());
  return async function newPage(context, { width = 1280, ...options } = {}) {
    const executablePath = program(
      context,
      ['chromium', 'chromium-browser', 'google-chrome'],
      'BIRTE_TEST_CHROMIUM',
    );
    browser ??= chromium.launch({ executablePath });
    const page = await (
      await browser
    ).newPage({
      viewport: { width, height: 800 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(30_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', () => faults.push('dialog'));
    page.on('console', (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
    return {
      page,
      faults,
      visible: (selector) => page.locator(selector).filter({ visible: true }),
      pageWidth: () => page.evaluate(() => document.documentElement.scrollWidth),
      clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
      /** Presses Tab until the element has the focus. */
      async tabTo(locator) {
        for (
          let presses = 0;
          !(await locator.evaluate((element) => element === document.activeElement));
          presses++
        ) {
          if (presses === 60) throw new Error(`Tab does not reach ${locator}`);
          await page.keyboard.press('Tab');
        }
      },
    };
  };
}
