import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { program } from '../cli/main.ts';
import { findLab, readCourse } from '../course/course.ts';
import { stdioLab } from '../testing/cli.ts';
import { inTerminal } from '../watch/testing/pty.ts';
import { FIX, STARTER, smallWorkspace } from '../workspace/testing/course.ts';

const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;

test('hints come one at a time, and the last names who wrote the bytes, in a dependency too', async () => {
  const { run, write } = await smallWorkspace();
  const server = `import { config } from 'dotenv';\n${STARTER}config();\n`;
  write('01-first/server.ts', server);
  for (const number of [1, 2, 3]) {
    const { stdout } = await run('hint');
    expect(stdout).toContain(`Hint ${number} of 4`);
    expect(stdout).not.toMatch(new RegExp(`Hint ${number + 1}|Who wrote`));
  }
  const { stdout } = await run('hint');
  expect(stdout).toContain(`was written by server.ts:${lineOf(server, 'console.log')}.`);
  expect(stdout).toMatch(
    new RegExp(`dotenv/lib/main.js:\\d+, called from server.ts:${lineOf(server, 'config();')}\\.`),
  );
  write('01-first/server.ts', FIX);
  expect((await run('hint')).stdout).not.toContain('Who wrote');
});

test('solution asks before a pass, and not after one', async () => {
  const { dir, run, write } = await smallWorkspace();
  expect(await run('solution')).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining('--yes') });
  for (const [answer, outcome] of [
    ['\r', /Nothing was shown/],
    ['y\r', /^\+ {2}console\.error/m],
  ]) {
    const terminal = inTerminal(['solution'], dir);
    await terminal.sees(/anyway\? \[y\/N\]/);
    terminal.pty.write(answer);
    await terminal.sees(outcome);
    expect(await terminal.exited).toBe(0);
  }
  write('01-first/server.ts', FIX.replace('console.error', 'console.warn').replaceAll('\n', '\r\n'));
  const changed = (await run('solution')).stdout.split('\n').filter((line) => /^[-+] /.test(line));
  expect(changed).toEqual([expect.stringMatching(/^- {2}console.warn/), expect.stringMatching(/^\+ {2}console.error/)]);
});

test('reset backs up what it replaces or removes, and leaves notes alone', async () => {
  const { dir, run, read, write } = await smallWorkspace();
  write('01-first/server.ts', '// mine');
  write('01-first/log.ts', '// my logger');
  write('01-first/notes.txt', 'notes');
  const backup = /is in (.+)/.exec((await run('reset', '1')).stdout)[1];
  expect([`${backup}/server.ts`, `${backup}/log.ts`].map(read)).toEqual(['// mine', '// my logger']);
  expect(readdirSync(join(dir, '01-first'))).toEqual(['README.md', 'notes.txt', 'server.ts']);
  expect(read('01-first/server.ts')).toBe(STARTER);
  rmSync(join(dir, '01-first/server.ts'));
  expect((await run('reset', '1')).stdout).toBe('01-first is the starter again.');
  expect(read('01-first/server.ts')).toBe(STARTER);
});

test("submit zips the learner's own files, and says what they will score", async () => {
  const { dir, run, read, write } = await smallWorkspace();
  write('01-first/server.ts', FIX);
  write('01-first/extra.ts', '');
  write('01-first/server.log', 'a log');
  const { stdout, exitCode } = await run('submit');
  expect(stdout).toContain('01-first: pass, 10 of 10 (extra.ts, server.ts)');
  expect([exitCode, stdout.split('\n').at(-1)]).toEqual([0, 'It will score 10 of 20.']);
  const zip = unzipSync(readFileSync(join(dir, 'submission.zip')));
  expect(Object.keys(zip)).toEqual([
    'stdio-lab.json',
    '01-first/extra.ts',
    '01-first/server.ts',
    '02-second/server.ts',
  ]);
  expect(Buffer.from(zip['01-first/server.ts']).toString()).toBe(FIX);
  expect(Buffer.from(zip['stdio-lab.json']).toString()).not.toContain('course');

  expect((await run('submit', '--out', '01-first/server.ts')).exitCode).toBe(2);
  expect(read('01-first/server.ts')).toBe(FIX);
});

test("a server's terminal escapes are shown and never obeyed", async () => {
  const { run, write } = await smallWorkspace();
  const noise = String.raw`'\x1b]0;title\x07\x1b[2J\x9b31m\rgone'`;
  write('01-first/server.ts', `console.log(${noise});console.error(${noise});\n${FIX}`);
  const { stdout } = await run('check', '--wire');
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  for (const gutter of ['stdout line:', 'stderr:', 'stdout ←', 'stderr ┆']) {
    expect(stdout).toContain(`${gutter} ␛]0;title␇␛[2J<U+009B>31m`);
  }
});

test('a mistyped command or lab gets the nearest name', async () => {
  expect(await stdioLab(['chekc', '1'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('mean check?') });
  for (const typed of ['debug', '01-debgu-log', 'lab1']) {
    expect(() => findLab(readCourse(), typed)).toThrow('Did you mean 01-debug-log?');
  }
  expect(() => findLab(readCourse(), '999')).toThrow('The labs run from 01-debug-log to');
});

test('every command has examples in its help', () => {
  const listed = (parent) =>
    parent.commands.filter((child) => parent.createHelp().visibleCommands(parent).includes(child));
  const leaves = (command) => (command.commands.length > 0 ? listed(command).flatMap(leaves) : [command]);
  const without = leaves(program()).filter((command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    return !new RegExp(`Examples:[\\s\\S]*stdio-lab (\\S+ )?${command.name()}`).test(help);
  });
  expect(without.map((command) => command.name())).toEqual([]);
});
