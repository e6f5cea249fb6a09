import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold } from './fold.ts';

const rule = fc.option(fc.constantFrom('stray-output', 'glued-message'), { nil: undefined, freq: 2 });

test('folding accounts for every row in order, and keeps the first of each fault and the end', () => {
  fc.assert(
    fc.property(fc.array(rule, { minLength: 1, maxLength: 60, size: 'max' }), (found) => {
      const rows = found.map((rule, at) => ({ stream: 'stdout', text: String(at), rule }));
      const shown = fold(rows, 11);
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
