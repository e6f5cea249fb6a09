import { expect, test } from 'vitest';
import { examples } from '../../checks/logs/examples.ts';
import { stdioLab, tempFolder } from '../testing/cli.ts';

test.for([
  [0, '{"jsonrpc":"2.0","id":1,"result":{}}\n', /No findings\.$/],
  [1, examples.dump, /✗ stray-output.*line 1: .*Opened 41 recipes.*01-debug-log.*2 errors\.$/s],
  [2, '', /No verdict: The input is empty\.$/],
])('explain - exits with %i', async ([exitCode, input, report]) => {
  expect(await stdioLab(['explain', '-'], { input })).toMatchObject({
    exitCode,
    stdout: expect.stringMatching(report),
  });
});

test('a missing file and a folder each get the next step', async () => {
  const cwd = tempFolder();
  expect(await stdioLab(['explain', 'gone.log'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('explain -'),
  });
  expect(await stdioLab(['explain', '.'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Name one log'),
  });
});
