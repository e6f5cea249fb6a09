import { explain } from '../explain.ts';

export const json = (message: object) => JSON.stringify({ jsonrpc: '2.0', ...message });
export const ask = (id: unknown, method = 'tools/list') => json({ id, method });
export const answer = (id: unknown, result = {}) => json({ id, result });
export const INITIALIZE = json({ id: 0, method: 'initialize', params: { protocolVersion: '2025-11-25' } });
export const WELCOME = answer(0, { protocolVersion: '2025-11-25' });
export const INITIALIZED = json({ method: 'notifications/initialized' });

export const explained = (lines: string[]) => explain(`${lines.join('\n')}\n`);

/** The findings as `rule@line`, then `inconclusive` where there is no verdict. Empty means healthy. */
export function verdict(lines: string[]) {
  const { findings, inconclusive } = explained(lines);
  const named = findings.map(({ rule, line, severity }) => `${rule}@${line}${severity === 'warning' ? '?' : ''}`);
  return inconclusive ? [...named, 'inconclusive'] : named;
}
