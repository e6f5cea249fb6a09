import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import type { Graded } from '../plan.ts';
import { openDraft } from './draft.ts';
import { feedbackPage, feedbackText, type Marking } from './feedback.ts';
import { GENERATOR } from './page.ts';
import { ZipWriter } from './zip-writer.ts';

/** Letters, digits and little else, short enough for any file system. */
function fileNameFor({ id, name }: Graded): string {
  const tame = (text: string): string => [...text.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-')].slice(0, 28).join('');
  const stem = (id === name ? tame(id) : `${tame(name)}-${tame(id)}`).replace(/^-+|-+$/g, '');
  return /^(?:|con|prn|aux|nul|com\d|lpt\d)$/i.test(stem) ? `learner-${stem}` : stem;
}

/** Each learner's page, in `feedback/` and in the zip that a platform takes back. */
export class FeedbackFiles {
  readonly #folder: string;
  readonly #marking: Marking;
  readonly #draft: ReturnType<typeof openDraft>;
  readonly #zip: ZipWriter;
  readonly #taken = new Set<string>();

  constructor(dir: string, marking: Marking) {
    this.#folder = join(dir, 'feedback');
    this.#marking = marking;
    mkdirSync(this.#folder, { recursive: true });
    for (const name of readdirSync(this.#folder).filter((each) => each.endsWith('.html'))) {
      if (readFileSync(join(this.#folder, name)).includes(GENERATOR)) rmSync(join(this.#folder, name));
    }
    this.#draft = openDraft(join(dir, 'feedback.zip'));
    this.#zip = new ZipWriter(this.#draft.write);
  }

  /** Returns the page's file name. */
  add(graded: Graded): string {
    const stem = fileNameFor(graded);
    let name = `${stem}.html`;
    for (let count = 2; this.#taken.has(name.toLowerCase()); count++) name = `${stem}-${count}.html`;
    this.#taken.add(name.toLowerCase());
    const page = feedbackPage(graded, this.#marking);
    writeFileSync(join(this.#folder, name), page);

    const { platform, returnAs } = graded;
    if (platform !== 'canvas') this.#zip.add(returnAs ?? name, page);
    else if (returnAs) {
      // Canvas shows the file under the name of the learner's own, so it has to open as that kind of file.
      const zipped = /\.zip$/i.test(returnAs) && zipSync({ 'feedback.html': Buffer.from(page) });
      this.#zip.add(returnAs, zipped || feedbackText(graded, this.#marking));
    }
    return name;
  }

  finish(): void {
    this.#zip.end();
    this.#draft.publish();
  }
}
