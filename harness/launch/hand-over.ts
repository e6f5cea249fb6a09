import { lchownSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readTree, writeTree } from '../../checks/lab/files.ts';
import { STAGED_MODE } from '../../checks/lab/run.ts';

/** Every path under a folder. Node's recursive listing would follow links to folders. */
export function entriesUnder(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name);
    return entry.isDirectory() ? [path, ...entriesUnder(path)] : [path];
  });
}

/** Gives a staged lab to the user whom its server will run as. */
export function giveTo(uid: number, root: string): void {
  for (const path of [root, ...entriesUnder(root)]) lchownSync(path, uid, uid);
}

/**
 * Makes the staged folder hold the files that a server left in its own copy of it.
 * Only regular files come back, so nothing that we later read or write there can lead elsewhere.
 */
export function takeBack(copy: string, dir: string): void {
  const left = lstatSync(copy, { throwIfNoEntry: false })?.isDirectory() ? readTree(copy) : new Map();
  const had = readTree(dir);
  const same = (path: string, bytes: Uint8Array): boolean =>
    left.has(path) && Buffer.compare(left.get(path), bytes) === 0;
  if (left.size === had.size && [...had].every(([path, bytes]) => same(path, bytes))) return;

  const ourLinks = entriesUnder(dir)
    .filter((path) => lstatSync(path).isSymbolicLink())
    .map((path) => ({ path, target: readlinkSync(path) }));
  rmSync(dir, { recursive: true });
  writeTree(dir, left, STAGED_MODE);
  for (const { path, target } of ourLinks) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(target, path);
    } catch (error) {
      // The server put a file of its own in the link's way, and that file stays.
      if (!['EEXIST', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}
