import { modernParams } from '../process/client.ts';
import { isObject, type JsonObject, MODERN_REVISION } from '../wire/message.ts';
import { type Asking, type Outcome, type Session, wasAnswered } from './session.ts';
import type { Subject } from './subject.ts';

/** A request that the server is known to answer, against which odd ids and odd writes are compared. */
export interface Control {
  method: string;
  outcome: Outcome;
  /** How long to wait for it another time. */
  ms: number;
}

/** A process whose opening is behind it, in either era. */
export class Conversation {
  readonly subject: Subject;
  readonly session: Session;
  readonly revision: string;
  control: Control | undefined;
  /** The result of tools/list. */
  listing: JsonObject | undefined;
  readonly #capabilities: JsonObject;

  constructor(subject: Subject, session: Session, revision: string, capabilities: unknown) {
    this.subject = subject;
    this.session = session;
    this.revision = revision;
    this.#capabilities = isObject(capabilities) ? capabilities : {};
  }

  get modern(): boolean {
    return this.revision >= MODERN_REVISION;
  }

  offers(capability: string): boolean {
    return this.#capabilities[capability] !== undefined;
  }

  params(params?: JsonObject): JsonObject | undefined {
    return this.modern ? modernParams(params, this.revision) : params;
  }

  /** Asks, and after silence finds out whether the whole process hangs: all later silence would echo this one. */
  async ask(method: string, params: JsonObject | undefined, asking: Asking): Promise<Outcome> {
    const outcome = await this.session.ask(method, this.params(params), asking);
    if (outcome === 'silent' && this.control && !(await this.responds(this.control))) {
      const silence = this.session.silences.at(-1);
      if (silence) silence.meaning = 'The server answered nothing from then on.';
      await this.session.abandon();
    }
    return outcome;
  }

  async responds({ method, ms }: Control): Promise<boolean> {
    const request = this.session.client.compose(method, this.params());
    return wasAnswered(await this.session.send(request, ms));
  }
}
