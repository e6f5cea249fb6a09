import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'vitest';

/** Skips a test that cannot run on this machine, and says why. Under CI, where all must run, it fails the test. */
export function cannotRun(context: Pick<TestContext, 'skip'>, why: string): never {
  if (process.env.CI === 'true') throw new Error(why);
  return context.skip(why);
}

/** The path of a system program that a test needs. */
export function needs(context: Pick<TestContext, 'skip'>, program: string) {
  const paths = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, program));
  return paths.find((path) => existsSync(path)) ?? cannotRun(context, `${program} is not installed`);
}
