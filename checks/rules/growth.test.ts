import { expect, onTestFinished, test, vi } from 'vitest';
import { Ledger } from './ledger.ts';
import { judged, stdin, stdout } from './testing/judged.ts';

/** How often the judge lists every open request, for a client that piles up so many. */
function listings(requests: number) {
  const spy = vi.spyOn(Ledger.prototype, 'waiting', 'get');
  onTestFinished(() => spy.mockRestore());
  spy.mockClear();
  const each = (make) => Array.from({ length: requests }, (_, id) => make(id + 1));
  judged([
    stdin({ id: 'open', method: 'initialize' }),
    ...each((id) => stdin({ id, method: 'tools/list' })),
    ...each(() => stdin({ method: 'notifications/initialized' })),
    ...each(() => stdout('{"jsonrpc":"2.0","id":null,"result":{}}\n')),
  ]);
  return spy.mock.calls.length;
}

test('open requests are not gone through again for each message', () => {
  expect(listings(200)).toBe(listings(10));
});
