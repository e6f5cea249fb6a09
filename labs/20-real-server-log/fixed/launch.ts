import { spawn } from 'node:child_process';
import { openSync } from 'node:fs';

const [command = '', ...args] = process.argv.slice(2);
const log = openSync(new URL('server.log', import.meta.url), 'a');

// The server gets the client's own stdin and stdout, so no message passes through this process.
const server = spawn(command, args, { stdio: ['inherit', 'inherit', log] });

for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => server.kill(signal));
server.on('exit', (code) => process.exit(code ?? 1));
