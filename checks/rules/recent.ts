const GENERATION = 10_000;

/** A map that holds at least its latest 10,000 keys and at most twice that, so state stays bounded. */
export class Recent<Key, Value> {
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();

  get(key: Key): Value | undefined {
    return this.#young.get(key) ?? this.#old.get(key);
  }

  set(key: Key, value: Value): void {
    if (this.#young.size >= GENERATION) [this.#old, this.#young] = [this.#young, new Map()];
    this.#old.delete(key);
    this.#young.set(key, value);
  }

  delete(key: Key): void {
    if (!this.#young.delete(key)) this.#old.delete(key);
  }

  /** Oldest first. */
  *values(): Generator<Value> {
    yield* this.#old.values();
    yield* this.#young.values();
  }
}
