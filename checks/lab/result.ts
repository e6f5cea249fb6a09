import type { Problem } from '../process/problem.ts';

export const MAX_SCORE = 10;

export interface CheckResult extends Problem {
  id: string;
  status: 'pass' | 'fail' | 'blocked';
  title: string;
}

/** The three lines that open every report on a lab, without their labels. */
export interface Opening {
  line: string;
  parsed: string;
  stderr: string;
}

/** The verdict on one lab. All of its text is safe for a terminal. */
export interface LabResult {
  id: string;
  /** `missing`: not handed in. `error`: we could not judge it. */
  status: 'pass' | 'fail' | 'missing' | 'error';
  /** Null when the status is `error`. */
  score: number | null;
  maxScore: number;
  checks: CheckResult[];
  opening: Opening;
  /** About files that were ignored or replaced. */
  notes: string[];
}

const NOTHING: Opening = { line: '(none)', parsed: 'no (nothing came)', stderr: '(empty)' };

/** The result for a lab in which no server ran. */
export function unplayed(id: string, status: 'fail' | 'missing' | 'error', message: string): LabResult {
  const [check, title] = status === 'error' ? ['judged', 'the lab could be judged'] : ['files', 'the files can be run'];
  const checks: CheckResult[] = [{ id: check, status: 'fail', title, message }];
  return { id, status, score: status === 'error' ? null : 0, maxScore: MAX_SCORE, checks, opening: NOTHING, notes: [] };
}
