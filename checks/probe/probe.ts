import type { Command } from '../process/spawn.ts';
import type { Finding } from '../rules/finding.ts';
import { causesIn } from './causes.ts';
import { play } from './play.ts';
import { maskedFinding, maskedSentence } from './secrets.ts';
import { type ProbeOptions, Subject } from './subject.ts';

export interface Probed {
  findings: Finding[];
  /** What went unchecked, a sentence each. */
  notes: string[];
  /** The revisions of the protocol in which the server held a conversation. */
  revisions: string[];
}

const NO_CALLS = 'No tool was called, since tools have effects, so tool paths went unchecked. Name one with --call.';

/** Runs a server of any language, and names each of its faults on the wire. `secrets` are masked in all that it gives. */
export async function probeServer(
  command: Command,
  secrets: readonly string[],
  options: ProbeOptions,
): Promise<Probed> {
  const subject = new Subject(command, options);
  try {
    await play(subject);
    if (subject.revisions.size > 0 && subject.calls.length === 0) subject.notes.add(NO_CALLS);
    return {
      findings: causesIn(subject).map((finding) => maskedFinding(finding, secrets)),
      notes: [...subject.notes].map((note) => maskedSentence(note, secrets)),
      revisions: [...subject.revisions],
    };
  } finally {
    await subject.close();
  }
}
