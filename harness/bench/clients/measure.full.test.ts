import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCourse } from '../../course/course.ts';
import { measureClients, measureLab, TABLE_FILE } from './measure.ts';

test('the site shows what the real clients do with each starter (if not: npm run site:clients)', async () => {
  const shown = JSON.parse(readFileSync(TABLE_FILE, 'utf8'));
  for (const id of shown.races) shown.labs[id] = [expect.any(Object), expect.any(Object)];
  expect(await measureClients()).toEqual(shown);
});

test.for(readCourse())('both real clients use the fix of $id with no error, and need not kill it', async (lab) => {
  expect(await measureLab(lab, 'fixed')).toEqual([{}, {}]);
});
