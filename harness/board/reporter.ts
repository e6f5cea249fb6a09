import type { LabResult } from '../../checks/lab/result.ts';
import { readMembership, tellBoard } from './membership.ts';
import { HEARTBEAT_MS, MAX_TITLE, type Work } from './report.ts';

/** The least time between two reports, which keeps a burst of saves well within the board's limit. */
const PAUSE_MS = 500;

const secondsSince = (time: number): number => Math.max(Math.floor((Date.now() - time) / 1000), 0);
const clipped = (text: string): string => [...text].slice(0, MAX_TITLE).join('');

/**
 * The watch loop's line to the instructor's board. No method waits or throws, and nothing is sent unless the
 * workspace has joined a board, which it may do while the loop runs.
 */
export class Reporter {
  readonly #workspaceDir: string;
  readonly #heartbeat: NodeJS.Timeout;
  #work: Omit<Work, 'seconds'> | undefined;
  #workSince = 0;
  /** The checks that failed when the lab was opened. Any other failure is the learner's own turn. */
  #failedAtFirst: string[] = [];
  #helpSince: number | undefined;
  #sending = false;
  #changed = false;
  #closed = false;

  constructor(workspaceDir: string, heartbeatMs: number = HEARTBEAT_MS) {
    this.#workspaceDir = workspaceDir;
    this.#heartbeat = setInterval(() => this.#send(), heartbeatMs).unref();
  }

  /** Undefined unless the workspace has joined a board. */
  get askedForHelp(): boolean | undefined {
    return readMembership(this.#workspaceDir) && this.#helpSince !== undefined;
  }

  /** Takes each verdict. Of a result it reads the lab, the status and a check's title, and no message. */
  report({ id, status, checks }: LabResult): void {
    const failed = checks.filter((check) => check.status === 'fail').map(({ title }) => clipped(title));
    const lab = clipped(id);
    const before = this.#work?.lab === lab ? this.#work : undefined;
    if (!before) this.#failedAtFirst = failed;
    const check = failed.find((title) => !this.#failedAtFirst.includes(title)) ?? failed[0];
    const verdict = status === 'missing' ? 'fail' : status;
    const same = before?.status === verdict && before.check === check;
    if (!same) this.#workSince = Date.now();
    if (before && !same && verdict === 'pass') this.#helpSince = undefined;
    this.#work = { lab, status: verdict, check, tries: same ? before.tries + 1 : 1, edited: before !== undefined };
    this.#send();
  }

  /** Raises the learner's hand, or lowers it. Passing the lab lowers it too. */
  toggleHelp(): void {
    this.#helpSince = this.askedForHelp === false ? Date.now() : undefined;
    this.#send();
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#heartbeat);
  }

  /** One report is under way at a time, so that an older one never overtakes a newer. */
  #send(): void {
    this.#changed = true;
    const membership = this.#sending || this.#closed ? undefined : readMembership(this.#workspaceDir);
    if (!membership) return;
    this.#sending = true;
    this.#changed = false;
    const work = this.#work && { ...this.#work, seconds: secondsSince(this.#workSince) };
    const helpSeconds = this.#helpSince === undefined ? undefined : secondsSince(this.#helpSince);
    const rest = (): void => {
      setTimeout(() => {
        this.#sending = false;
        if (this.#changed) this.#send();
      }, PAUSE_MS).unref();
    };
    // A board that is down is not the learner's problem, and the next heartbeat tries again.
    tellBoard(membership, { version: 1, name: membership.name, work, helpSeconds }).then(rest, rest);
  }
}
