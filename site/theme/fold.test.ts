import fc from 'fast-check';
import { expect, test } from 'vitest';
import { faultsIn, fold, joinStderr } from './fold.ts';

const rule = fc.option(fc.constantFrom('stray-output', 'glued-message'), { nil: undefined, freq: 2 });

test('folding accounts for every row in order, and keeps the first of each fault and the end', () => {
  fc.assert(
    fc.property(fc.array(rule, { minLength: 1, maxLength: 60, size: 'max' }), (found) => {
      const rows = found.map((rule, at) => ({ stream: 'stdout', text: String(at), rule }));
      const shown = fold(rows, 11, faultsIn(rows));
      let at = 0;
      for (const each of shown) {
        if (typeof each === 'number') at += each;
        else expect(each).toBe(rows[at++]);
      }
      expect(at).toBe(rows.length);
      expect(shown.length).toBeLessThan(18);
      expect(shown.at(-1)).toBe(rows.at(-1));
      for (const each of new Set(found)) if (each) expect(shown).toContain(rows[found.indexOf(each)]);
    }),
    { seed: 1 },
  );
});

test('a stack trace becomes one row, and the rows around it stay', () => {
  const trace = ['at 1', '  ^', '', 'Error', 'at 2', 'at 3', 'at 4'].map((text) => ({ stream: 'stderr', text }));
  const rows = [{ stream: 'stdin', text: 'ping' }, ...trace, { stream: 'process', text: 'exited' }, trace[0]];
  expect(joinStderr(rows).map(({ text }) => text)).toEqual(['ping', 'at 1\nError\nat 2\nat 3\n…', 'exited', 'at 1']);
});
