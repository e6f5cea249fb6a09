import type { Side } from '../wire/events.ts';
import {
  type Id,
  isId,
  isObject,
  isReply,
  type Message,
  MODERN_REVISION,
  type Notification,
  type Reply,
  type Request,
  stepOf,
  VERSION_KEY,
} from '../wire/message.ts';
import { Recent } from './recent.ts';

export interface Asked {
  id: Id;
  method: string;
  step: string;
  /** Its place among the client's requests. */
  order: number;
  time: number;
  line?: number;
  /** `loose`: settled by a mangled or mislabelled reply, or cancelled, so a proper reply may still follow. */
  state: 'open' | 'overdue' | 'answered' | 'loose';
}

export type Pairing =
  { match: 'answer' | 'wrong-id' | 'repeat'; asked: Asked } | { match: 'unasked' | 'excused'; asked?: undefined };

/** Either side may send these, so seeing one go both ways is no echo. */
const BOTH_WAYS = /^(?:ping$|tasks\/|notifications\/(?:cancelled|progress|tasks))/;

const expectsReply = ({ method }: Asked): boolean => method !== 'subscriptions/listen';

/** The state of a conversation: which revision it is in, who asked what, and what has been answered. */
export class Ledger {
  revision: string | undefined;
  /** The client's latest request. */
  step: string | undefined;
  lastNotification: string | undefined;
  answers = 0;
  readonly #asked = new Recent<Id, Asked>();
  readonly #open = new Recent<Id, Asked>();
  readonly #shared = new Recent<Id, true>();
  readonly #serverIds = new Recent<Id, true>();
  readonly #notified = new Recent<string, true>();
  readonly #malformedIds = new Recent<Id, true>();
  #requests = 0;
  #latestAnswered = 0;
  #unansweredNotifications = 0;
  #requestsBeforeNotification = 0;
  #dropsIds = false;
  #malformedLines = 0;

  get modern(): boolean {
    return this.revision !== undefined && this.revision >= MODERN_REVISION;
  }

  /** The requests that still wait for a reply, oldest first. */
  get waiting(): Asked[] {
    return [...this.#open.values()].filter(expectsReply);
  }

  /** The first of them, at no cost for the others. */
  get oldest(): Asked | undefined {
    for (const asked of this.#open.values()) if (expectsReply(asked)) return asked;
    return undefined;
  }

  /** The waiting requests that the client gave up on, or that the server passed over for a later one. */
  get overdue(): Asked[] {
    return this.waiting.filter(({ state, order }) => state === 'overdue' || order < this.#latestAnswered);
  }

  /** Whether the client has asked nothing but `server/discover`, and still waits for that. */
  get probing(): boolean {
    return this.#requests === 1 && this.oldest?.method === 'server/discover';
  }

  find(id: Id | null | undefined): Asked | undefined {
    return id == null ? undefined : (this.#open.get(id) ?? this.#asked.get(id));
  }

  isEcho(message: Message): boolean {
    if (isReply(message) || BOTH_WAYS.test(message.method)) return false;
    if (message.id === undefined) return this.#notified.get(message.method) === true;
    return this.find(message.id)?.method === message.method;
  }

  /** Enters a request, and tells whether its id was free to use. */
  request(from: Side, request: Request, time: number, line: number | undefined): boolean {
    const { id, method, params } = request;
    if (from === 'server') {
      const free = !this.#serverIds.get(id);
      this.#serverIds.set(id, true);
      return free;
    }
    const version = isObject(params?._meta) ? params._meta[VERSION_KEY] : undefined;
    if (method === 'initialize') this.revision = undefined;
    else if (typeof version === 'string' && method !== 'server/discover') this.revision = version;

    const earlier = this.modern ? this.#open.get(id) : this.find(id);
    const inFlight = this.#open.get(id) !== undefined;
    this.step = stepOf(request);
    const asked: Asked = { id, method, step: this.step, order: ++this.#requests, time, line, state: 'open' };
    this.#asked.set(id, asked);
    this.#open.set(id, asked);
    // Two requests share the id now, so two replies to it are no duplicate.
    if (inFlight) this.#shared.set(id, true);
    // A client that falls back from the probe starts its numbering anew.
    return !earlier || earlier.method === 'server/discover';
  }

  clientNotified({ method, params }: Notification): void {
    this.lastNotification = method;
    this.#notified.set(method, true);
    this.#unansweredNotifications += 1;
    this.#requestsBeforeNotification = this.#requests;
    if (method !== 'notifications/cancelled' || !isId(params?.requestId)) return;
    // The official clients cancel a request when it times out, and that excuses nothing.
    if (typeof params.reason === 'string' && /timed? ?out/i.test(params.reason)) this.giveUp(params.requestId);
    else this.lose(params.requestId);
  }

  /** `value` is the line's JSON, if it is that much. A server that can read an id in it answers under that id. */
  clientSentMalformedLine(value: unknown): void {
    if (isObject(value) && isId(value.id)) this.#malformedIds.set(value.id, true);
    this.#malformedLines += 1;
  }

  giveUp(id: Id): void {
    const asked = this.#open.get(id);
    if (asked) asked.state = 'overdue';
  }

  /** Closes a request that will get no usable reply. */
  lose(id: Id): Asked | undefined {
    const asked = this.#open.get(id);
    if (asked) asked.state = 'loose';
    this.#open.delete(id);
    return asked;
  }

  /** Pairs a reply from the server with its request. `clean` tells that a client could have read it. */
  reply(reply: Reply, clean: boolean): Pairing {
    const pairing = this.#pair(reply);
    const { match, asked } = pairing;
    if (!asked || match === 'repeat') return pairing;
    this.#open.delete(asked.id);
    asked.state = clean && match === 'answer' && !this.#shared.get(asked.id) ? 'answered' : 'loose';
    this.answers += 1;
    this.#latestAnswered = Math.max(this.#latestAnswered, asked.order);
    const agreed = reply.result?.protocolVersion;
    if (asked.method === 'initialize' && typeof agreed === 'string') this.revision = agreed;
    if (asked.method === 'server/discover' && reply.result?.supportedVersions) this.revision = MODERN_REVISION;
    return pairing;
  }

  #pair({ id, error }: Reply): Pairing {
    const known = this.find(id);
    if (known) return { match: known.state === 'answered' ? 'repeat' : 'answer', asked: known };
    if (id != null && this.#malformedIds.get(id)) return { match: 'excused' };
    if (id == null && error && this.#malformedLines > 0) {
      this.#malformedLines -= 1;
      return { match: 'excused' };
    }
    // `id || null` turns 0 into null. That is likelier than a reply to a notification which the server has passed.
    const zero = id == null && this.#latestAnswered > this.#requestsBeforeNotification && this.#open.get(0);
    if (zero) return { match: 'wrong-id', asked: zero };
    if (id == null && this.#unansweredNotifications > 0 && !(this.#dropsIds && this.oldest)) {
      this.#unansweredNotifications -= 1;
      return { match: 'unasked' };
    }
    const retyped = this.find(typeof id === 'string' ? Number(id) : String(id));
    if (retyped && !this.#open.get(retyped.id)) return { match: 'repeat', asked: retyped };
    const asked = retyped ?? this.#open.values().next().value;
    this.#dropsIds ||= id == null && asked !== undefined && this.answers === 0;
    return asked ? { match: 'wrong-id', asked } : { match: 'unasked' };
  }
}
