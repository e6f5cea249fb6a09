import { rules } from '../rules/catalog.ts';
import type { Finding } from '../rules/finding.ts';
import type { Evidence } from '../wire/visible.ts';

/** What was seen, the bytes that show it, and what a real client would do. */
export interface Problem {
  message: string;
  evidence?: Evidence;
  effect?: string;
}

export function problemOf({ rule, message, evidence }: Finding): Problem {
  return { message, evidence, effect: rules[rule].effect };
}

/** The exchange cannot go on, through a fault of the server's and not of ours. */
export class Interrupted extends Error {
  readonly problem: Problem;

  constructor(problem: Problem | string) {
    super(typeof problem === 'string' ? problem : problem.message);
    this.problem = typeof problem === 'string' ? { message: problem } : problem;
  }
}

/** Runs steps that may be cut short, and gives the interruption as a value in place of their result. */
export async function orInterrupted<Result>(steps: () => Promise<Result>): Promise<Result | Interrupted> {
  try {
    return await steps();
  } catch (error) {
    if (error instanceof Interrupted) return error;
    throw error;
  }
}
