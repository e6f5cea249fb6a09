import type { Row } from '../../checks/rules/exchange.ts';

/** A row, or how many rows are left out in its place. */
export type Shown = Row | number;

/** About `room` rows of an exchange: its first faults with what led to them, how it ended, and then its start. */
export function fold(rows: readonly Row[], room: number): Shown[] {
  const faults = rows.flatMap((row, at) => (row.rule ? [at] : []));
  const firsts = faults.filter((at) => rows.findIndex(({ rule }) => rule === rows[at]?.rule) === at);
  const wanted = [...firsts.flatMap((at) => [at, at - 1, at + 1]), rows.length - 1, ...rows.keys()];
  const kept = new Set([...new Set(wanted.filter((at) => rows[at]))].slice(0, Math.max(room, firsts.length * 3)));
  const shown: Shown[] = [];
  for (const [at, row] of rows.entries()) {
    const last = shown.at(-1);
    const aloneInGap = typeof last !== 'number' && kept.has(at + 1);
    if (kept.has(at) || aloneInGap) shown.push(row);
    else if (typeof last === 'number') shown[shown.length - 1] = last + 1;
    else shown.push(1);
  }
  return shown;
}
