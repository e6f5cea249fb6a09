// Stands in for the tsx command. It runs a file that was transpiled beforehand, and hands all else to the real tsx.
const { readFileSync, realpathSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { pathToFileURL } = require('node:url');

/** The transpiled form of a source file, unless there is none or a source has changed since it was made.
 * @param {string} entry */
function transpiled(entry) {
  try {
    /** @type {import('../transpile.ts').Plan} */
    const plan = JSON.parse(readFileSync(process.env.STDIO_LAB_PLAN ?? '', 'utf8'));
    const current = Object.entries(plan.sources).every(([file, text]) => readFileSync(file, 'utf8') === text);
    return current ? plan.outputs[realpathSync(entry)] : undefined;
  } catch {
    return undefined;
  }
}

const entry = resolve(process.argv[2] ?? '');
const output = transpiled(entry);
const tsx = realpathSync(join(dirname(__dirname), 'tsx/dist'));

if (output) {
  /** @type {Record<string, () => unknown> | undefined} */
  let modules;
  /** @param {string} name */
  const vendored = (name) => {
    modules ??= require('./load-vendor.cjs')(readFileSync(join(__dirname, 'vendor.cache'))).modules;
    return modules[name]?.();
  };
  Object.defineProperty(globalThis, Symbol.for('stdio-lab.vendor'), { value: vendored });
  process.argv.splice(1, 2, entry);
  // As under tsx, so that `fork` and a spawn with these arguments can run TypeScript.
  process.execArgv = ['--require', join(tsx, 'preflight.cjs'), '--import', pathToFileURL(join(tsx, 'loader.mjs')).href];
  process.setSourceMapsEnabled(true);
  require('node:module').runMain(output);
} else {
  process.argv[1] = join(tsx, 'cli.mjs');
  require('node:module').runMain(process.argv[1]);
}
