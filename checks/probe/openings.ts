import { modernParams } from '../process/client.ts';
import { isObject, type JsonObject, LEGACY_REVISION, MODERN_REVISION } from '../wire/message.ts';
import { Conversation } from './conversation.ts';
import type { Outcome, Session } from './session.ts';
import type { Subject } from './subject.ts';

export const INITIALIZE: JsonObject = {
  protocolVersion: LEGACY_REVISION,
  capabilities: {},
  clientInfo: { name: 'stdio-lab', version: '1' },
};
const UNSUPPORTED_VERSION = -32022;

/** Ends the handshake, unless `outcome` is a refusal. After a mangled reply it goes on, so that later faults show. */
export async function afterInitialize(
  subject: Subject,
  session: Session,
  outcome: Outcome,
): Promise<Conversation | undefined> {
  const result = typeof outcome === 'object' ? outcome.result : undefined;
  if (!result && outcome !== 'lost') return undefined;
  const named = typeof result?.protocolVersion === 'string' ? result.protocolVersion : undefined;
  if (result && !named) subject.notes.add('The result of initialize has no protocolVersion, which clients require.');
  await session.notify('notifications/initialized');
  const revision = named && named < MODERN_REVISION ? named : LEGACY_REVISION;
  return new Conversation(subject, session, revision, result?.capabilities);
}

export type Opening = (subject: Subject, session: Session) => Promise<Conversation | undefined>;

export const openLegacy: Opening = async (subject, session) =>
  afterInitialize(subject, session, await session.ask('initialize', INITIALIZE, { ms: subject.timeout }));

/** The revision to go on in, of those that a server lists. */
function choose(listed: unknown): string | undefined {
  const modern = (Array.isArray(listed) ? listed : []).filter(
    (revision) => typeof revision === 'string' && revision >= MODERN_REVISION,
  );
  return modern.toSorted()[0];
}

export function discover(session: Session, ms: number, revision: string = MODERN_REVISION): Promise<Outcome> {
  return session.send(session.client.compose('server/discover', modernParams({}, revision)), ms);
}

/** Goes on from the outcome of `server/discover`, if it shows a server of the new era. */
export async function afterDiscover(
  subject: Subject,
  session: Session,
  first: Outcome,
): Promise<Conversation | undefined> {
  const error = typeof first === 'object' ? first.error : undefined;
  const other = error?.code === UNSUPPORTED_VERSION && isObject(error.data) && choose(error.data.supported);
  const outcome = other ? await discover(session, subject.timeout, other) : first;
  if (outcome === 'silent') await session.abandon();
  if (subject.failsOnUnknown) session.explainAway(['discover-ignored']);
  const result = typeof outcome === 'object' ? outcome.result : undefined;
  const revision = choose(result?.supportedVersions);
  return revision === undefined ? undefined : new Conversation(subject, session, revision, result?.capabilities);
}

export const openModern: Opening = async (subject, session) =>
  afterDiscover(subject, session, await discover(session, subject.patience(subject.startMs)));
