import type { Command } from '../process/spawn.ts';
import type { ToolCall } from '../process/tool-call.ts';
import type { RuleId } from '../rules/catalog.ts';
import { Tracer } from '../trace/tracer.ts';
import { mayInstall } from './installers.ts';
import { Session } from './session.ts';

export const DEFAULT_TIMEOUT_MS = 15_000;

export interface ProbeOptions {
  /** The tools to call. No other is called. */
  calls?: readonly ToolCall[];
  /** How many milliseconds a reply may take. */
  timeout?: number;
}

/** The server under test: how to start it, and what has been learnt of it so far. */
export class Subject {
  readonly calls: readonly ToolCall[];
  readonly timeout: number;
  readonly tracer: Tracer;
  /** The processes whose findings count. */
  readonly sessions: Session[] = [];
  /** The revisions in which it held a conversation. */
  readonly revisions = new Set<string>();
  /** What went unchecked, as sentences. */
  readonly notes = new Set<string>();
  traced = true;
  /** No two of its processes may run at once. */
  alone: boolean;
  /** How long it took to give its first reply. */
  startMs = 0;
  lingered = false;
  /** It fails on every method that it does not know, and so on server/discover for no reason of its own. */
  failsOnUnknown = false;
  readonly #command: Command;
  readonly #started: Session[] = [];

  constructor(command: Command, { calls = [], timeout = DEFAULT_TIMEOUT_MS }: ProbeOptions) {
    this.#command = command;
    this.alone = mayInstall(command);
    this.calls = calls;
    this.timeout = timeout;
    this.tracer = new Tracer(command.env.NODE_OPTIONS);
  }

  /** Starts a process for an experiment, whose findings do not count. */
  startAside(): Session {
    const session = new Session({
      ...this.#command,
      env: { ...this.#command.env, ...(this.traced && this.tracer.env) },
    });
    this.#started.push(session);
    return session;
  }

  start(): Session {
    const session = this.startAside();
    this.sessions.push(session);
    return session;
  }

  saw(rule: RuleId): boolean {
    return this.sessions.some((session) => session.saw(rule));
  }

  /** Closes a session. A server that has once outstayed its input is not waited for again. */
  finish(session: Session): Promise<void> {
    return session.close(this.saw('no-exit-on-eof') ? 0 : undefined);
  }

  async close(): Promise<void> {
    await Promise.all(this.#started.map((session) => session.close(0)));
    this.tracer.close();
  }

  /** How long to wait for something that has taken `usualMs` before. */
  patience(usualMs: number): number {
    return Math.min(this.timeout, 1000 + 3 * usualMs);
  }
}
