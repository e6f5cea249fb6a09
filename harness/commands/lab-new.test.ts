import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { stdioLab, tempFolder } from '../testing/cli.ts';

test('a new lab verifies and runs as a script, and the gate catches each way of breaking it', async () => {
  const cwd = tempFolder();
  const inCourse = (...args) => stdioLab([...args, '--course', 'course'], { cwd });
  expect((await stdioLab(['lab', 'new', 'Noisy cache'], { cwd })).stdout).toContain('course/01-noisy-cache');
  const dir = join(cwd, 'course/01-noisy-cache');
  expect(await inCourse('lab', 'verify')).toMatchObject({ exitCode: 0 });
  const script = await execa('tsx', ['check.ts', 'fixed'], { cwd: dir, preferLocal: true, localDir: dir });
  expect(script.stdout).toContain('01-noisy-cache: pass');

  const edit = (file, from, to) =>
    writeFileSync(join(dir, file), readFileSync(join(dir, file), 'utf8').replace(from, to));
  edit('fixed/server.ts', 'console.error', 'console.info');
  edit('attempts.ts', "fails: 'log'", "fails: 'answers'");
  edit('README.md', 'parsed: no', 'parsed: never');
  edit('lab.json', 'The handshake goes well', 'Open server.ts');
  const { exitCode, stdout } = await inCourse('lab', 'verify');
  const said = stdout.replace(/\s+/g, ' ');
  expect(exitCode).toBe(1);
  expect(said).toContain('the fix, with seed lesson, scored 0 and not 10');
  expect(said).toContain('delete the log, with seed lesson, should fail answers');
  expect(said).toContain('the lesson shows "parsed: never');
  expect(said).toContain('one of the first two hints names the file server.ts');
});

test('labs are numbered in turn, and a taken or unfit name is refused', async () => {
  const cwd = tempFolder();
  const make = async (name) => (await stdioLab(['lab', 'new', name, '--course', '.'], { cwd })).exitCode;
  expect([await make('07-first'), await make('second')]).toEqual([0, 0]);
  expect([await make('first'), await make('8-other'), await make('../up')]).toEqual([2, 2, 2]);
  expect(readdirSync(cwd).filter((name) => /^\d/.test(name))).toEqual(['07-first', '08-second']);
});

test('inside a course, a new lab joins it', async () => {
  const course = join(tempFolder(), 'mine');
  await stdioLab(['lab', 'new', 'first', '--course', course]);
  await stdioLab(['lab', 'new', 'second'], { cwd: course });
  await stdioLab(['lab', 'new', 'third'], { cwd: join(course, '01-first/broken') });
  expect(readdirSync(course).filter((name) => /^\d/.test(name))).toEqual(['01-first', '02-second', '03-third']);
});
