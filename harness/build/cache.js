// Plain JavaScript, as is all in this folder: it runs before anything has been built.
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// An import of node:fs would load every stream module too, which `list` and `hint` would feel.
/** @type {typeof import('node:fs')} */
const fs = createRequire(import.meta.url)('node:fs');

const INSTALL = fileURLToPath(new URL('../..', import.meta.url)).slice(0, -1);
const HOUR = 3_600_000;

export function userCache() {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mcp-stdio-lab');
}

/** A short file name for any text (FNV-1a). Loading node:crypto for this would slow every start.
 * @param {string} text */
export function shortName(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** @param {string} path */
function stamp(path) {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : 'absent';
}

/** @param {string} file
 * @returns {{ dir: string, stamps: [string, string][] } | undefined} */
function readIndex(file) {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

/** Removes the older builds of one name, and the caches of installs that are gone.
 * @param {string} root
 * @param {string} slot
 * @param {string} name
 * @param {(string | undefined)[]} inUse */
function prune(root, slot, name, inUse) {
  /** @param {string} path */
  const old = (path) => Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > HOUR;
  const builds = fs.readdirSync(slot).map((entry) => join(slot, entry));
  const slots = fs.readdirSync(root).map((entry) => join(root, entry));
  const stale = [
    ...builds.filter((path) => basename(path).startsWith(`${name}@`) && !inUse.includes(path)),
    ...slots.filter((path) => !fs.existsSync(join(path, 'install'))),
  ];
  for (const path of stale.filter(old)) fs.rmSync(path, { recursive: true, force: true });
}

/**
 * A folder in the cache, made anew when a file that it was made from has changed.
 * Each build has a folder of its own and is published by one rename, so processes may race and be killed freely.
 * @param {string} name
 * @param {(dir: string) => Promise<string[]>} make Fills the folder, and returns the paths that it depends on.
 * @param {string} root
 */
export async function cached(name, make, root = userCache()) {
  const slot = join(root, shortName(`${INSTALL}\n${process.execPath}\n${process.version}`));
  const indexFile = join(slot, `${name}.json`);
  const index = readIndex(indexFile);
  if (index?.stamps.every(([path, then]) => stamp(path) === then)) return index.dir;

  let dir;
  try {
    fs.mkdirSync(slot, { recursive: true });
    dir = fs.realpathSync(fs.mkdtempSync(join(slot, `${name}@`)));
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    throw new Error(`cannot write to ${root} (${code}). Set XDG_CACHE_HOME to a folder that you can write to.`);
  }
  if (!fs.existsSync(join(slot, 'install'))) fs.symlink(INSTALL, join(slot, 'install'), 'junction', () => {});
  fs.writeFileSync(join(dir, 'package.json'), '{"type":"module"}\n');
  const inputs = await make(dir).catch((error) => {
    fs.rmSync(dir, { recursive: true, force: true });
    throw error;
  });
  const stamps = [...new Set([...inputs, join(INSTALL, 'package.json'), join(dir, 'package.json')])].map((path) => [
    path,
    stamp(path),
  ]);
  fs.writeFileSync(join(dir, 'index.json'), JSON.stringify({ dir, stamps }));
  fs.renameSync(join(dir, 'index.json'), indexFile);
  prune(root, slot, name, [dir, index?.dir]);
  return dir;
}
