import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { LabResult } from '../../../checks/lab/result.ts';
import { saveMembership } from '../membership.ts';
import { Reporter } from '../reporter.ts';
import type { Board } from '../serve.ts';

export const OUTPUT = 'what the server printed';

/** A verdict in which these checks fail, or a pass when none does. */
export function verdict(id: string, ...failing: string[]) {
  const checks = failing.map((title) => ({ id: title, title, status: 'fail', message: OUTPUT }));
  const opening = { line: OUTPUT, parsed: OUTPUT, stderr: OUTPUT };
  return {
    id,
    status: failing.length > 0 ? 'fail' : 'pass',
    score: 0,
    maxScore: 10,
    checks,
    opening,
    notes: [],
  } as LabResult;
}

/** The real reporter of a made-up learner, in a workspace of its own under `folder`. */
export function simulatedLearner(folder: string, board: Board, name: string, heartbeatMs?: number) {
  const token = randomUUID();
  const dir = join(folder, token);
  mkdirSync(dir);
  saveMembership(dir, { url: board.joinUrls[0] ?? '', name, token });
  return new Reporter(dir, heartbeatMs);
}

/** The live part of the instructor's page. */
export async function view({ instructorUrl }: Board, query = '') {
  const { origin, hash } = new URL(instructorUrl);
  const headers = { authorization: `Bearer ${hash.slice(1)}`, connection: 'close' };
  return (await fetch(`${origin}/view/room${query}`, { headers })).text();
}

/** How many learners the page shows in one state. */
export async function shown(board: Board, state: string) {
  return Number(new RegExp(`<li class="${state}"><b>(\\d+)`).exec(await view(board))?.[1] ?? 0);
}
