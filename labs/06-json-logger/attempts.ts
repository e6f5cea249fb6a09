import { defineAttempts, prepend, replace } from 'mcp-stdio-lab/lab';

const pinoWith = (args: string) => ({ 'server.ts': replace("pino({ name: 'parcels' })", `pino(${args})`) });
const streams = (list: string) => pinoWith(`{}, pino.multistream(${list}, { dedupe: true })`);

export default defineAttempts({
  starterFails: ['stdout'],
  wrongTurns: [
    { name: 'level silent', edits: pinoWith("{ level: 'silent' }"), score: 0, fails: 'info-log', says: /log is gone/ },
    {
      name: 'destination as an option',
      edits: pinoWith('{ destination: 2 }'),
      score: 0,
      fails: 'stdout',
      says: /no JSON-RPC message/,
    },
    { name: 'a bare 2 as the destination', edits: pinoWith('{}, 2'), score: 0, fails: 'answers', says: /failed with/ },
    {
      name: 'console.log = console.error',
      edits: { 'server.ts': prepend('console.log = console.error;') },
      score: 0,
      fails: 'stdout',
    },
    {
      name: 'errors only to stderr',
      edits: streams("[{ stream: process.stdout }, { level: 'error', stream: process.stderr }]"),
      score: 0,
      fails: 'stdout',
      says: /errors have moved/,
    },
    {
      name: 'stderr added beside stdout',
      edits: pinoWith('{}, pino.multistream([process.stdout, process.stderr])'),
      score: 0,
      fails: 'stdout',
      says: /stdout as well/,
    },
    {
      name: 'stderr, at level error',
      edits: pinoWith("{ level: 'error' }, process.stderr"),
      score: 0,
      fails: 'info-log',
      says: /only the errors/,
    },
    {
      name: 'the records dressed as notifications, with a copy on stderr',
      edits: pinoWith(
        "{ base: { jsonrpc: '2.0', method: 'log' } }, pino.multistream([process.stdout, process.stderr])",
      ),
      score: 0,
      fails: 'stdout',
      says: /dressed as messages/,
    },
    {
      name: 'the error record deleted',
      from: 'fixed',
      edits: { 'server.ts': replace(/log\.error.*/, '') },
      score: 0,
      fails: 'error-log',
      says: /failed call is gone/,
    },
    {
      name: 'a canned log of every parcel',
      from: 'fixed',
      edits: { 'server.ts': replace('{ parcel, status }', '[...parcels.keys()]') },
      score: 0,
      fails: 'info-log',
      says: /does not follow/,
    },
    {
      name: 'a canned reply',
      from: 'fixed',
      edits: { 'server.ts': replace('${parcel} is ${status}', 'A102 is delivered') },
      score: 0,
      fails: 'answers',
    },
  ],
  rightFixes: [
    { name: 'process.stderr', edits: pinoWith('process.stderr') },
    { name: 'a log file', edits: pinoWith("pino.destination({ dest: 'logs/parcels.log', mkdir: true })") },
    {
      name: 'a buffer that is written at the exit',
      edits: pinoWith('pino.destination({ dest: 2, sync: false, minLength: 8192 })'),
    },
    {
      name: 'a transport, in a worker thread',
      edits: pinoWith("{ transport: { target: 'pino/file', options: { destination: 2 } } }"),
    },
    {
      name: 'errors to stderr and the rest to a file',
      edits: streams("[{ stream: pino.destination('info.log') }, { level: 'error', stream: process.stderr }]"),
    },
  ],
});
