import { isObject } from '../../checks/wire/message.ts';

/** A watch loop repeats its report this often, which is what fills a board again after a restart. */
export const HEARTBEAT_MS = 15_000;
export const MAX_NAME = 40;
export const MAX_TITLE = 120;
export const MAX_REPORT_BYTES = 2048;

/** Where a learner stands in one lab. */
export interface Work {
  lab: string;
  status: 'pass' | 'fail' | 'error';
  /** The title of the check that fails, in the lab author's words. */
  check?: string;
  /** How many verdicts in a row were this one, and for how long. */
  tries: number;
  seconds: number;
  /** Whether the verdict followed an edit, and so is not just the starter's. */
  edited: boolean;
}

/** All that a watch loop tells the board. It holds durations, not times, so no two clocks need agree. */
export interface Report {
  version: 1;
  name: string;
  work?: Work;
  /** For how long the learner has wanted help. */
  helpSeconds?: number;
}

const isText = (value: unknown, most: number): value is string =>
  typeof value === 'string' && value.trim() !== '' && [...value].length <= most;
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

export const isName = (name: unknown): name is string => isText(name, MAX_NAME);

function isWork(work: unknown): work is Work {
  return (
    isObject(work) &&
    isText(work.lab, MAX_TITLE) &&
    (work.status === 'pass' || work.status === 'fail' || work.status === 'error') &&
    (work.check === undefined || isText(work.check, MAX_TITLE)) &&
    isCount(work.tries) &&
    isCount(work.seconds) &&
    typeof work.edited === 'boolean'
  );
}

export function isReport(report: unknown): report is Report {
  return (
    isObject(report) &&
    report.version === 1 &&
    isName(report.name) &&
    (report.work === undefined || isWork(report.work)) &&
    (report.helpSeconds === undefined || isCount(report.helpSeconds))
  );
}
