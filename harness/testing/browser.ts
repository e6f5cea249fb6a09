import { createRequire } from 'node:module';
import { chromium, type Page } from 'playwright-core';
import { onTestFinished, type TestContext } from 'vitest';
import { needs } from './needs.ts';

/** A page in the system's Chromium, closed when the test ends, with its errors and the addresses that it asked for. */
export async function openPage(context: Pick<TestContext, 'skip'>) {
  const browser = await chromium.launch({ executablePath: needs(context, 'chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: string[] = [];
  const requests: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  return { page, errors, requests };
}

/** The serious and critical findings of axe on a page. */
export async function axeFindings(page: Page) {
  // Evaluated, since a page's content security policy would refuse a script tag.
  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  const { violations } = await page.evaluate('axe.run()');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}
