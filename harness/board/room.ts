import { HEARTBEAT_MS, type Report, type Work } from './report.ts';

export const MAX_LEARNERS = 500;
/** One learner may send this many reports in one window. */
export const MAX_REPORTS = 30;
export const WINDOW_MS = 10_000;
const AWAY_MS = 3 * HEARTBEAT_MS;

/** A learner's row as of now. */
export interface Learner {
  name: string;
  work?: Work;
  helpSeconds?: number;
  /** No report has come for a while: the watch loop is closed, or the laptop is. */
  away: boolean;
}

interface Row {
  report: Report;
  heardAt: number;
  window: { start: number; reports: number };
}

/** The latest report of each learner, in memory only. A row's key is a secret that only its writer knows. */
export class Room {
  readonly #rows = new Map<string, Row>();
  readonly #now: () => number;

  constructor(now: () => number = () => performance.now()) {
    this.#now = now;
  }

  write(token: string, report: Report): 'written' | 'too-fast' | 'full' {
    const now = this.#now();
    const row = this.#rows.get(token);
    if (!row && this.#rows.size >= MAX_LEARNERS && !this.#dropOneAway(now)) return 'full';
    const window = row && now - row.window.start < WINDOW_MS ? row.window : { start: now, reports: 0 };
    if (++window.reports > MAX_REPORTS) return 'too-fast';
    this.#rows.set(token, { report, heardAt: now, window });
    return 'written';
  }

  remove(token: string): void {
    this.#rows.delete(token);
  }

  /** In the order of joining. A name that is taken gets a number, so that nobody passes for another. */
  get learners(): Learner[] {
    const now = this.#now();
    const taken = new Set<string>();
    return [...this.#rows.values()].map(({ report, heardAt }) => {
      const { work, helpSeconds } = report;
      const plain = report.name.trim().replace(/\s+/g, ' ');
      let name = plain;
      for (let number = 2; taken.has(name); number++) name = `${plain} (${number})`;
      taken.add(name);
      const since = (now - heardAt) / 1000;
      return {
        name,
        work: work && { ...work, seconds: work.seconds + since },
        helpSeconds: helpSeconds === undefined ? undefined : helpSeconds + since,
        away: now - heardAt > AWAY_MS,
      };
    });
  }

  #dropOneAway(now: number): boolean {
    const [token] = [...this.#rows].find(([, { heardAt }]) => now - heardAt > AWAY_MS) ?? [];
    return token !== undefined && this.#rows.delete(token);
  }
}
