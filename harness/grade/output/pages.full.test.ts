import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { axeFindings, openPage } from '../../testing/browser.ts';
import { FIX, folderWith, grade, STARTER, WRONG, work } from '../testing/grading.ts';
import { under } from '../testing/sample-class.ts';

test('the class page leads to a page of feedback, and both stand alone', async (context) => {
  const { page, errors, requests } = await openPage(context);
  const dir = folderWith({
    ...under('class/<b>Zoë #1', work(WRONG)),
    ...under('class/bo', work(`${WRONG}// mine\n`)),
    ...under('class/cy', work(FIX)),
    ...under('class/di', work(STARTER)),
    'class/ed.zip': 'cut short',
  });
  await grade(dir, ['class', '--labs', '1', '--no-sandbox']);
  await page.goto(pathToFileURL(join(dir, 'out/class.html')).href);
  expect(await page.innerText('main')).toMatch(/ed\.zip could not be read.*2\t01-debug-log\tstdout carries only/s);
  expect(await page.getByRole('img').getAttribute('aria-label')).toMatch(/0–9%: 3, .*100%: 1$/);
  expect(await axeFindings(page)).toEqual([]);

  await page.getByRole('link', { name: '<b>Zoë #1' }).click();
  expect(await page.innerText('h1')).toBe('Feedback for <b>Zoë #1');
  expect(await page.innerText('mark')).toBe('debug: tools/call list_directory');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await axeFindings(page)).toEqual([]);
  expect([errors, requests.length]).toEqual([[], 2]);
});
