import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { textOf } from '../../checks/lab/files.ts';
import { isObject, type JsonObject } from '../../checks/wire/message.ts';
import { visible } from '../../checks/wire/visible.ts';

/** The folder in a workspace for what the commands remember. */
export const STATE_FOLDER = '.stdio-lab';

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Replaces a file by a rename, so that a kill at any moment leaves the old content or the new. */
export function writeAtomically(file: string, content: Uint8Array | string, mode = 0o666): void {
  const partial = `${file}.${process.pid}.partial`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(partial, content, { mode });
    renameSync(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** A file of the state folder. One that is gone, damaged or of another version reads as empty. */
export function readState(workspaceDir: string, name: string): JsonObject {
  try {
    const state: unknown = JSON.parse(textOf(readFileSync(join(workspaceDir, STATE_FOLDER, name))));
    return isObject(state) && state.version === 1 ? state : {};
  } catch {
    return {};
  }
}

export function writeState(workspaceDir: string, name: string, state: object): void {
  writeAtomically(join(workspaceDir, STATE_FOLDER, name), asJson({ ...state, version: 1 }));
}

const warned = new Set<string>();

/** Does upkeep that a verdict does not depend on, so that a read-only workspace can still be checked. */
export function ifWritable(what: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const { syscall, code, path } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (!warned.has(what)) console.error(visible(`Could not ${what} (${code} at ${path}). Run "stdio-lab doctor".`));
    warned.add(what);
  }
}

/** Tells whether some content has changed. Nobody forges their own files, and node:crypto is slow to load. */
export function checksum(...parts: (Uint8Array | string)[]): string {
  const { crc32 } = process.getBuiltinModule('node:zlib');
  return crc32(Buffer.concat(parts.flatMap((part) => [Buffer.from(`:${part.length}:`), Buffer.from(part)]))).toString(
    16,
  );
}
