import { execa } from 'execa';

/** The command lines of the running processes that hold this text. */
export async function runningWith(text: string) {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'args=']);
  return stdout.split('\n').filter((line) => line.includes(text));
}
