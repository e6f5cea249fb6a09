// Kills the process at its DIE_AT-th change to a file under DIE_IN. A write is cut off in the middle.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT);
for (const name of ['writeFileSync', 'renameSync', 'rmSync', 'cpSync']) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    if (String(path).startsWith(process.env.DIE_IN) && --left === 0) {
      if (name === 'writeFileSync') original(path, rest[0].slice(0, rest[0].length >> 1));
      process.kill(process.pid, 'SIGKILL');
    }
    return original(path, ...rest);
  };
}
require('node:module').syncBuiltinESMExports();
