import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { explain } from '../../../checks/logs/explain.ts';
import { needs } from '../../testing/needs.ts';
import { buildSite, longCapture, serveSite } from '../../testing/site.ts';
import { type Figure, medians } from '../figure.ts';

const WATCH_PAUSES = `{
  window.longest = 0;
  let last = performance.now();
  setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now(); }, 4);
}`;

/** The longest time for which the page could not have answered a click, while some work was done. */
async function longestPause(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(WATCH_PAUSES);
  await work();
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)))');
  return page.evaluate('longest');
}

function skip(why?: unknown): never {
  throw new Error(String(why));
}

export default async function* debuggerSuite(scratch: string): AsyncIterable<Figure> {
  const file = join(scratch, 'capture.jsonl');
  writeFileSync(file, longCapture(10_000_000));
  await buildSite(join(scratch, 'site'));
  const site = await serveSite(join(scratch, 'site'));
  const browser = await chromium.launch({ executablePath: needs({ skip }, 'chromium') });
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}debugger.html`, { waitUntil: 'networkidle' });
    async function inPage(): Promise<void> {
      await page.setInputFiles('input[type=file]', file);
      await page.waitForSelector('.report mark');
      await page.getByRole('button', { name: 'Clear' }).dispatchEvent('click');
    }
    const times = await medians(3, { inPage, inNode: async () => explain(readFileSync(file)) });
    yield {
      what: 'the page, from choosing a 10 MB capture to its findings',
      value: times.inPage,
      unit: 'ms',
      baseline: { what: 'the same code in Node', value: times.inNode },
      max: 3000,
    };

    const pause = await longestPause(page, inPage);
    await page.goto('about:blank');
    await page.setContent('<textarea wrap="off"></textarea><input type="file">');
    await page.setInputFiles('input', file);
    const plain = await longestPause(page, () =>
      page.evaluate(`document.querySelector('input').files[0].text()
        .then((text) => { document.querySelector('textarea').value = text; })`),
    );
    yield {
      what: "the page's longest pause meanwhile",
      value: pause,
      unit: 'ms',
      baseline: { what: 'a page that only puts the text in a box', value: plain },
      max: 200,
    };
  } finally {
    await browser.close();
    site.close();
  }
}
