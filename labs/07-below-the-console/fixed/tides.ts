import { fork } from 'node:child_process';

/** Asks libtide in a process of its own, whose descriptor 1 is this server's stderr. */
export function highWater(harbour: string, days: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = fork(new URL('tides-child.ts', import.meta.url), {
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    child.once('message', (answer) => resolve(String(answer)));
    child.once('error', reject);
    child.once('disconnect', () => reject(new Error('libtide ended without an answer')));
    child.send({ harbour, days });
  });
}
