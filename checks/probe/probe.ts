import type { Command } from '../process/spawn.ts';
import type { Finding } from '../rules/finding.ts';
import { causesIn } from './causes.ts';
import { play } from './play.ts';
import { maskedFinding, maskedSentence } from './secrets.ts';
import { type ProbeOptions, Subject } from './subject.ts';

export interface Probed {
  /** With a fix and a lab of its own where the source says more than the rule can. */
  findings: (Finding & { fix?: string; lab?: string })[];
  /** What went unchecked, a sentence each. */
  notes: string[];
  /** The revisions of the protocol in which the server held a conversation. */
  revisions: string[];
}

const NO_CALLS = 'No tool was called, since tools have effects, so tool paths went unchecked. Name one with --call.';

const FROM_DEPENDENCY = {
  fix: 'A dependency prints to stdout. Use its option to be quiet or to print to stderr, at the line that calls it.',
  lab: '03-noisy-dependency',
};

function advised(finding: Finding): Probed['findings'][number] {
  const isNoise = finding.rule === 'stray-output' && finding.source?.caller !== undefined;
  return isNoise ? { ...finding, ...FROM_DEPENDENCY } : finding;
}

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
      findings: causesIn(subject).map((finding) => maskedFinding(advised(finding), secrets)),
      notes: [...subject.notes].map((note) => maskedSentence(note, secrets)),
      revisions: [...subject.revisions],
    };
  } finally {
    await subject.close();
  }
}
