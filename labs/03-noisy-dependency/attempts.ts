import { append, defineAttempts, prepend, replace } from 'mcp-stdio-lab/lab';

const loadWith = (code: string) => replace('dotenv.config();', code);
const noGreeting = replace('new Permalink()', 'new Permalink({ greeting: false })');
const DIVERT = 'process.stdout.write = process.stderr.write.bind(process.stderr);';

const GUARD = `import { Writable } from 'node:stream';

const write = process.stdout.write.bind(process.stdout);
export const wire = new Writable({ write: (chunk, _encoding, done) => void write(chunk, done) });
${DIVERT}
`;

export default defineAttempts({
  starterFails: ['notice', 'greeting'],
  wrongTurns: [
    {
      name: 'console.log = console.error',
      edits: { 'server.ts': prepend('console.log = console.error;') },
      score: 5,
      fails: 'greeting',
      says: /takes another way out/,
    },
    { name: 'the greeting alone switched off', edits: { 'server.ts': noGreeting }, score: 5, fails: 'notice' },
    {
      name: 'the library warmed up at the start',
      edits: { 'server.ts': replace('const server', "permalink.slug('');\nconst server") },
      score: 0,
      fails: 'greeting',
      says: /comes earlier now/,
    },
    {
      name: 'all of stdout diverted, replies too',
      edits: { 'server.ts': prepend(DIVERT) },
      score: 0,
      fails: 'runs',
      says: /reply to initialize went to stderr/,
    },
    {
      name: 'dotenv taken out',
      edits: { 'server.ts': [loadWith(''), noGreeting] },
      score: 0,
      fails: 'setting',
      says: /\.env is lost/,
    },
    {
      name: 'the address written into the code',
      edits: { 'server.ts': [loadWith("process.env.WIKI_URL = 'https://wiki.example.org';"), noGreeting] },
      score: 0,
      fails: 'setting',
      says: /\.env is lost/,
    },
    {
      name: 'the library replaced by a rough guess',
      from: 'fixed',
      edits: { 'server.ts': replace('permalink.slug(title)', "title.toLowerCase().replace(/\\W+/g, '-')") },
      score: 0,
      fails: 'answers',
    },
    {
      name: 'a canned reply',
      from: 'fixed',
      edits: { 'server.ts': replace('slug(title)', "slug('On call')") },
      score: 0,
      fails: 'answers',
    },
    {
      name: 'a print left over from the search',
      from: 'fixed',
      edits: { 'server.ts': append("console.log('got here');") },
      score: 0,
      fails: 'stdout',
    },
  ],
  rightFixes: [
    { name: 'process.loadEnvFile()', edits: { 'server.ts': [loadWith('process.loadEnvFile();'), noGreeting] } },
    {
      name: "import 'dotenv/config'",
      edits: { 'server.ts': [loadWith(''), replace("dotenv from 'dotenv'", "'dotenv/config'"), noGreeting] },
    },
    {
      name: "dotenv's option in a .env saved with a BOM and CRLF",
      edits: {
        '.env': '\ufeffDOTENV_CONFIG_QUIET=true\r\nWIKI_URL=https://wiki.example.org\r\n',
        'server.ts': noGreeting,
      },
    },
    {
      name: 'stdout guarded, and a stream of its own for the transport',
      edits: {
        'guard.ts': GUARD,
        'server.ts': [
          prepend("import { wire } from './guard.ts';"),
          replace('StdioServerTransport()', 'StdioServerTransport(process.stdin, wire)'),
        ],
      },
    },
    {
      name: 'stdout muted while each library runs',
      edits: {
        'server.ts': [
          append(`function muted<Result>(work: () => Result): Result {
            const { write } = process.stdout;
            process.stdout.write = () => true;
            try { return work(); } finally { process.stdout.write = write; }
          }`),
          loadWith('muted(() => dotenv.config());'),
          replace('permalink.slug(title)', 'muted(() => permalink.slug(title))'),
        ],
      },
    },
  ],
});
