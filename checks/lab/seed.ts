import { createHash, randomBytes } from 'node:crypto';

/** The seed that lessons show, and that a lab's own script uses. */
export const LESSON_SEED = 'lesson';

export const freshSeed = (): string => randomBytes(4).toString('hex');

/** A repeatable source of choices. What a check asks for comes from here, so canned answers fail. */
export class Seed {
  readonly #text: string;
  #draws = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** A whole number from `least` to `most`, both included. */
  int(least: number, most: number): number {
    const drawn = createHash('sha256')
      .update(`${this.#text}\n${this.#draws++}`)
      .digest()
      .readUIntBE(0, 6);
    return least + (drawn % (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }

  /** A made-up word of eight letters that no program prints by chance. */
  word(): string {
    return Array.from({ length: 4 }, () => this.pick([...'bdfgklmnprstvz']) + this.pick([...'aeiou'])).join('');
  }
}
