import type { TestContext } from 'vitest';
import { sandboxLauncher } from '../launch/sandbox.ts';
import { cannotRun, needs } from './needs.ts';

/** The sandbox launcher, for a test that needs a machine on which bubblewrap works. */
export async function needsSandbox(context: Pick<TestContext, 'skip'>) {
  needs(context, 'bwrap');
  return sandboxLauncher().catch((error) => cannotRun(context, error.message));
}
