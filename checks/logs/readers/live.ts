/** How many processes are followed side by side. One that was killed outright never leaves by itself. */
const MAX_LIVE = 256;

/** The processes that are being followed, by their key in the input. Past a limit, the quietest is closed. */
export class Live<Value> {
  readonly #values = new Map<string, { value: Value; seen: number }>();
  readonly #close: (value: Value) => void;
  #clock = 0;

  constructor(close: (value: Value) => void) {
    this.#close = close;
  }

  get(key: string): Value | undefined {
    const entry = this.#values.get(key);
    if (entry) entry.seen = ++this.#clock;
    return entry?.value;
  }

  open(key: string, value: Value): Value {
    this.close(key);
    if (this.#values.size >= MAX_LIVE)
      this.close([...this.#values].reduce((a, b) => (b[1].seen < a[1].seen ? b : a))[0]);
    this.#values.set(key, { value, seen: ++this.#clock });
    return value;
  }

  close(key: string): void {
    const entry = this.#values.get(key);
    this.#values.delete(key);
    if (entry) this.#close(entry.value);
  }

  closeAll(): void {
    for (const key of this.#values.keys()) this.close(key);
  }
}
