import { execa } from 'execa';
import { expect, test } from 'vitest';

const SCRIPT = `
import { openSync } from 'node:fs';
import { failureOf, spawnChild } from ${JSON.stringify(new URL('spawn.ts', import.meta.url).href)};
const start = async () => failureOf(spawnChild({ command: '/bin/sh', args: ['-c', ''], cwd: '/', env: {} }));
console.log(await start());
try { for (;;) openSync('/dev/null'); } catch {}
console.log(await start().then((failure) => 'blamed: ' + failure, (error) => 'thrown: ' + error.message));`;

test.skipIf(process.platform === 'win32')(
  'a machine with no room for a process is not blamed on the command',
  async () => {
    const node = [process.execPath, '--import', 'tsx', '--input-type=module', '-e', SCRIPT];
    const { stdout } = await execa('/bin/sh', ['-c', 'ulimit -n 512; exec "$@"', 'sh', ...node], {
      env: { FORCE_COLOR: '0' },
    });
    expect(stdout).toMatch(/^undefined\nthrown: .*EMFILE/);
  },
);
