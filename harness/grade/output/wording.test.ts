import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIX, folderWith, grade, LAB } from '../testing/grading.ts';

test('an empty submission stays out of the mean, and a page names control characters', async () => {
  const dir = folderWith({
    [`class/Ann Lee_1_assignsubmission_file/${LAB}/server.ts`]: FIX,
    [`class/Bo Roe_2_assignsubmission_file/${LAB}/server.ts`]: `console.log('\\x1b<b>');\n${FIX}`,
  });
  mkdirSync(join(dir, 'class/Cy Poe_3_assignsubmission_file'));
  const ran = await grade(dir, ['class', '--labs', '1', '--no-sandbox']);
  expect(ran.said).toContain('3 submissions: 2 graded, with a mean of 5 of 10 points; 1 empty; 0 flagged.');
  const pages = readdirSync(join(dir, 'out/feedback'))
    .map((name) => ran.text(`feedback/${name}`))
    .join();
  expect(pages).toContain('<span class="control">ESC</span>&lt;b&gt;');
  expect(pages + ran.text('class.html')).not.toContain('␛');
});

test('work on labs of another course brings up --course', async () => {
  const dir = folderWith({ 'class/ann/01-noisy-cache/server.ts': FIX });
  expect((await grade(dir, ['class', '--no-sandbox'])).said).toContain('Pass --course DIR');
});
