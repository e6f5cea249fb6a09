import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cached } from './cache.js';

const ENTRIES = { cli: 'harness/cli/main.ts', api: 'harness/probe/api.ts' };

/** These find a native program beside their own files, so they cannot be bundled.
 * @type {import('esbuild').Plugin} */
const leaveInPlace = {
  name: 'leave-in-place',
  setup({ onResolve }) {
    onResolve({ filter: /^(?:esbuild|@lydell\/node-pty)$/ }, ({ path }) => ({
      path: pathToFileURL(createRequire(import.meta.url).resolve(path)).href,
      external: true,
    }));
  },
};

/** @param {string} outdir */
async function buildSelf(outdir) {
  const { bundle } = await import('./bundle.js').catch(() => {
    throw new Error('its dependencies are not installed. In a checkout, run "npm ci".');
  });
  return bundle({
    entryPoints: ENTRIES,
    outdir,
    format: 'esm',
    splitting: true,
    plugins: [leaveInPlace],
    // Its main file is UMD, whose calls of require a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // Bundled CommonJS packages still call require for Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  });
}

/**
 * Imports an entry point of this package from a bundle, which starts several times faster than its sources.
 * The bundle is made on first use, since an install script would break installs from git.
 * @param {keyof typeof ENTRIES} entry
 */
export async function loadBuilt(entry) {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major * 100 + minor < 2019) throw new Error(`it needs Node 20.19 or later, and this is ${process.version}.`);
  return import(pathToFileURL(join(await cached('self', buildSelf), `${entry}.js`)).href);
}
