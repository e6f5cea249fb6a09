import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
/** @type {typeof import('node:fs')} */
const fs = require('node:fs');
/** @type {typeof import('node:vm')} */
const { Script } = require('node:vm');

/** @param {string} filename
 * @param {Buffer} [cachedData] */
function compile(filename, cachedData) {
  return new Script(`(function(module,require){${fs.readFileSync(filename, 'utf8')}\n})`, { filename, cachedData });
}

/** Saves V8's compiled code for every function in a chunk, so that no start has to compile any.
 * @param {string} file */
export function precompile(file) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  let script;
  try {
    script = compile(file);
  } finally {
    // Before the code is saved: V8 rejects code that was saved under other flags than the reader's.
    setFlagsFromString('--lazy');
  }
  fs.writeFileSync(`${file}.cache`, script.createCachedData());
}

/** @type {Map<string, { exports: any }>} */
const loaded = new Map();

/** `require` for a precompiled chunk and those that it needs. Where V8 rejects the saved code, it compiles as usual.
 * @param {string} file */
export function loadChunk(file) {
  let module = loaded.get(file);
  if (module) return module.exports;
  module = { exports: {} };
  loaded.set(file, module);
  /** @param {string} name */
  const needs = (name) => (name.startsWith('./') ? loadChunk(join(dirname(file), name)) : require(name));
  compile(file, fs.readFileSync(`${file}.cache`)).runInThisContext()(module, needs);
  return module.exports;
}
