import { settlesWithin } from '../process/deadline.ts';
import type { Finding } from '../rules/finding.ts';
import type { JsonObject } from '../wire/message.ts';
import type { Outcome } from './session.ts';
import type { Subject } from './subject.ts';

/** How long a server that also reads lines gets to catch up with its twin. */
const CATCH_UP_MS = 500;

export const WAITS_FOR_HEADERS: Finding = {
  rule: 'content-length-framing',
  severity: 'error',
  message: 'The server gives no reply to initialize as a line, and answers it after a Content-Length header.',
  step: 'initialize',
};

/**
 * Whether a second process answers `initialize` behind a header, while the first has not answered it as a line.
 * `plain` is the first one's reply: once that comes, the server was only slow, and the experiment stops.
 */
export async function waitsForHeaders(
  subject: Subject,
  params: JsonObject,
  plain: Promise<Outcome> | undefined,
): Promise<boolean> {
  const twin = subject.startAside();
  const body = JSON.stringify(twin.client.compose('initialize', params));
  // With no newline after the body, a reader of lines never sees it.
  twin.client.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  const verdict = Promise.race([twin.writes('"result"'), twin.ended, ...(plain ? [plain] : [])]);
  const inTime = plain !== undefined || (await settlesWithin(subject.patience(subject.startMs), verdict));
  const answered = inTime && (await verdict) === true;
  await twin.abandon();
  return answered && !(plain && (await settlesWithin(CATCH_UP_MS, plain)));
}
