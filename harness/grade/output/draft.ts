import { randomUUID } from 'node:crypto';
import { closeSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file that is written piece by piece, and takes its name only when it is whole. */
export function openDraft(file: string): { write(piece: string | Uint8Array): void; publish(): void } {
  const draft = join(dirname(file), `.${randomUUID()}.part`);
  const fd = openSync(draft, 'w');
  return {
    write: (piece) => writeFileSync(fd, piece),
    publish() {
      closeSync(fd);
      renameSync(draft, file);
    },
  };
}
