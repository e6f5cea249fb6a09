import type { Stream, WireEvent } from '../wire/events.ts';
import type { Frame } from '../wire/frame.ts';
import { LineSplitter } from '../wire/lines.ts';
import { type Id, isMessage, isReply, isRequest, type Message, stepOf } from '../wire/message.ts';
import { parseJson } from '../wire/recover.ts';
import { evidence, excerpt } from '../wire/visible.ts';
import type { RuleId } from './catalog.ts';
import type { Finding } from './finding.ts';
import { Judge } from './judge.ts';

/** A line that crossed a pipe, or something that happened to the process. Its text is safe for a terminal. */
export interface Row {
  stream: Stream | 'process';
  text: string;
  /** What message the line holds, such as `tools/call read_file` or `result of initialize`. */
  label?: string;
  /** The rule that was broken here. */
  rule?: RuleId;
  /** The range of `text` that is at fault. */
  mark?: [start: number, end: number];
}

/** A row, the number of the event that completed it, and the message in it. */
interface Placed extends Row {
  at: number;
  message?: Message;
}

const TEXT_WIDTH = 200;
const MAX_ROWS_PER_STREAM = 500;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function phraseOf(event: WireEvent): string | undefined {
  switch (event.type) {
    case 'end':
      return `${event.stream} closed`;
    case 'signal':
      return `the client sent ${event.signal}`;
    case 'gave-up':
      return `the client gave up on request ${excerpt(JSON.stringify(event.id))}`;
    case 'outstayed':
      return 'the client gave up waiting for the process to end';
    case 'flooded':
      return `the client stopped reading, at ${event.limit}`;
    case 'launch-failed':
      return `could not start: ${excerpt(event.reason, TEXT_WIDTH)}`;
    case 'exit':
      return event.signal ? `ended by ${event.signal}` : `exited with code ${event.code}`;
    default:
      return undefined;
  }
}

/** Hands over each line of a stream, and a last one that lacks its newline, with the event that brought its end. */
function eachLine(events: readonly WireEvent[], stream: Stream, take: (text: string, at: number) => void): void {
  let last = 0;
  const lines = new LineSplitter(({ bytes }) => take(decoder.decode(bytes), last));
  for (const [at, event] of events.entries()) {
    if (event.type !== stream) continue;
    last = at;
    lines.push(event.bytes);
  }
  if (lines.rest) take(decoder.decode(lines.rest.bytes), last);
}

/** Gives the event that brought the last byte of a frame. A frame with no newline is only judged at the exit. */
function arrivalFinder(events: readonly WireEvent[]): (frame: Frame) => number {
  let total = 0;
  const ends = events.map((event) => (total += event.type === 'stdout' ? event.bytes.length : 0));
  return ({ offset, size }) => ends.findIndex((end) => end >= Math.min(offset + size + 1, total));
}

function addLabels(rows: readonly Placed[]): void {
  const asked = { stdin: new Map<Id | null | undefined, string>(), stdout: new Map<Id | null | undefined, string>() };
  for (const row of rows) {
    const { message, stream } = row;
    if (!message || (stream !== 'stdin' && stream !== 'stdout')) continue;
    if (isReply(message)) {
      const step = asked[stream === 'stdin' ? 'stdout' : 'stdin'].get(message.id) ?? 'no request';
      row.label = `${message.error ? 'error for' : 'result of'} ${step}`;
      continue;
    }
    row.label = excerpt(stepOf(message));
    if (isRequest(message)) asked[stream].set(message.id, row.label);
  }
}

/** A transcript as rows, in the order in which the client wrote and read them. */
export function exchangeOf({
  events,
  findings,
}: {
  events: readonly WireEvent[];
  findings: readonly Finding[];
}): Row[] {
  const rows: Placed[] = [];
  const counts = { stdin: 0, stdout: 0, stderr: 0 };
  const hasRoom = (stream: Stream): boolean => counts[stream]++ < MAX_ROWS_PER_STREAM;
  // Of a flood only the start was kept, and judging that alone would find faults that the whole run did not have.
  const wasFound = (finding: Finding): boolean => findings.some(({ rule }) => rule === finding.rule);

  for (const stream of ['stdin', 'stderr'] as const) {
    eachLine(events, stream, (text, at) => {
      if (!hasRoom(stream)) return;
      const value = parseJson(text);
      rows.push({ at, stream, text: excerpt(text, TEXT_WIDTH), message: isMessage(value) ? value : undefined });
    });
  }

  const arrivalOf = arrivalFinder(events);
  const placed = new Set<Finding | undefined>();
  const judge = new Judge({
    keptPerRule: MAX_ROWS_PER_STREAM,
    onFrame(frame, finding) {
      placed.add(finding);
      if (!hasRoom('stdout')) return;
      const rule = finding && wasFound(finding) ? finding.rule : undefined;
      const shown = rule ? evidence(frame.text, frame.mark) : { text: excerpt(frame.text, TEXT_WIDTH) };
      rows.push({ at: arrivalOf(frame), stream: 'stdout', ...shown, rule, message: frame.messages[0] });
    },
  });
  for (const [at, event] of events.entries()) {
    // A finding keeps the `line` of its event, which leads back to the row.
    if (counts.stdout <= MAX_ROWS_PER_STREAM) judge.push({ ...event, line: at });
    const text = phraseOf(event);
    if (text) rows.push({ at, stream: 'process', text });
  }
  // Where the replay was cut short, replies would only seem to be missing.
  const late = counts.stdout > MAX_ROWS_PER_STREAM ? judge.findings : judge.finish();
  for (const finding of late.filter((found) => !placed.has(found) && wasFound(found))) {
    const row = rows.find(({ at, rule }) => at === finding.line && !rule);
    if (row) row.rule = finding.rule;
  }

  rows.sort((a, b) => a.at - b.at);
  addLabels(rows);
  const leftOut = Object.entries(counts)
    .filter(([, count]) => count > MAX_ROWS_PER_STREAM)
    .map(([stream]): Row => ({ stream: 'process', text: `only ${MAX_ROWS_PER_STREAM} lines of ${stream} are shown` }));
  return [...rows.map(({ stream, text, label, rule, mark }) => ({ stream, text, label, rule, mark })), ...leftOut];
}
