import { basename } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Ending, spawnInOurPlace } from '../process/spawn.ts';
import type { Stream } from '../wire/events.ts';
import type { Recorder } from './recorder.ts';

const POSIX_ONLY: NodeJS.Signals[] = process.platform === 'win32' ? [] : ['SIGQUIT', 'SIGUSR1', 'SIGUSR2'];
const PASSED_ON: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', ...POSIX_ONLY];
/** A child of the server may keep its pipes open for ever. After the exit, this much silence ends the wait. */
const QUIET_MS = 250;

/** Passes one stream on, at the pace of its reader, and records it. */
function pass(type: Stream, from: Readable, to: Writable, recorder: Recorder): void {
  // Recording comes first, so that a record is never missing for bytes that the other side has acted on.
  from.on('data', (chunk: Buffer) => recorder.bytes(type, chunk));
  from.pipe(to, { end: false });
  from.on('error', () => to.end());
  // The writer should meet the broken pipe that it would have met without us.
  to.on('error', () => from.destroy());
  from.on('end', () => {
    if (type !== 'stderr') recorder.note({ type: 'end', stream: type });
    if (type === 'stdin') to.end();
  });
}

/** Settles when a stream has ended, or has fallen silent for some reason other than a slow reader. */
async function drained(from: Readable, to: Writable): Promise<void> {
  let heard = true;
  const hear = (): void => {
    heard = true;
  };
  from.on('data', hear);
  to.on('drain', hear);
  const closed = new Promise((resolve) => from.once('close', resolve));
  while (!from.destroyed && (heard || to.writableNeedDrain)) {
    heard = false;
    await Promise.race([closed, sleep(QUIET_MS)]);
  }
  await new Promise((resolve) => to.write('', resolve));
}

/** Runs a command on this process's own streams and signals, and records them. Settles when all is passed on. */
export async function relay(command: string, args: readonly string[], recorder: Recorder): Promise<Ending> {
  // Arguments are left out, as they often hold secrets. So may a command that has its arguments inside it.
  recorder.note({ type: 'start', at: new Date().toISOString(), command: basename(command).split(' ', 1)[0] ?? '' });
  const passOn = (signal: NodeJS.Signals): void => {
    recorder.note({ type: 'signal', signal });
    server.signal(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  const server = spawnInOurPlace(command, args);
  pass('stdin', process.stdin, server.stdin, recorder);
  pass('stdout', server.stdout, process.stdout, recorder);
  pass('stderr', server.stderr, process.stderr, recorder);

  const ending = await server.ended;
  // With the server gone, a signal is for us: a client that has stopped reading must be able to end the wait below.
  for (const signal of PASSED_ON) process.off(signal, passOn);
  process.stdin.destroy();
  if ('launchFailure' in ending) {
    recorder.note({ type: 'launch-failed', reason: ending.launchFailure });
    return ending;
  }
  await Promise.all([drained(server.stdout, process.stdout), drained(server.stderr, process.stderr)]);
  recorder.note({ type: 'exit', ...ending });
  return ending;
}
