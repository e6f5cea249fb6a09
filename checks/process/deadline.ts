import { availableParallelism } from 'node:os';
import { loadAverage } from './family.ts';

const TICK_MS = 25;
const MAX_STRETCH = 8;

/** How many runnable tasks compete for each core. Only Linux tells; elsewhere time is taken at face value. */
function crowding(): number {
  const runnable = Number(/ (\d+)\//.exec(loadAverage())?.[1] ?? 1) - 1;
  return Math.min(Math.max(runnable / availableParallelism(), 1), MAX_STRETCH);
}

/**
 * Calls `expire` once a process has had `ms` of time to itself, and returns a function that cancels this.
 * The clock runs slower on a crowded machine and stands still while our own process is held up or asleep,
 * so that load does not turn a right answer into a late one.
 */
export function deadline(ms: number, expire: () => void): () => void {
  let left = ms;
  const timer = setInterval(() => {
    left -= TICK_MS / crowding();
    if (left > 0) return;
    clearInterval(timer);
    expire();
  }, TICK_MS);
  return () => clearInterval(timer);
}

/** Tells whether `promise` settles before such a deadline. */
export function settlesWithin(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = deadline(ms, () => resolve(false));
    const settled = (): void => {
      cancel();
      resolve(true);
    };
    promise.then(settled, settled);
  });
}
