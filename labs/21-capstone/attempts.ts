import { defineAttempts, prepend, replace } from 'mcp-stdio-lab/lab';

const STATUS = 'process.stdout.write(CLEAR_LINE + text);';

const path = { 'depot.ts': replace("resolve('parcels.json')", "new URL('parcels.json', import.meta.url)") };
const status = { 'report.ts': replace('process.stdout', 'process.stderr') };
const ping = { 'server.ts': replace('ping: () => {}', 'ping: () => ({})') };
const decoding = { 'transport.ts': replace('process.stdin.on', "process.stdin.setEncoding('utf8').on") };
const allFour = { ...path, ...status, ...ping, ...decoding };

export default defineAttempts({
  starterFails: ['runs'],
  wrongTurns: [
    { name: 'the first fault alone', edits: path, score: 2.5, fails: 'stdout', says: /shares its line/ },
    { name: 'the first two', edits: { ...path, ...status }, score: 5, fails: 'replies', says: /ping got no reply/ },
    { name: 'the first three', edits: { ...path, ...status, ...ping }, score: 7.5, fails: 'intact', says: /two reads/ },
    { name: 'all but the first', edits: { ...status, ...ping, ...decoding }, score: 0, fails: 'runs', says: /ENOENT/ },
    { name: 'all but the second', edits: { ...path, ...ping, ...decoding }, score: 7.5, fails: 'stdout' },
    { name: 'all but the third', edits: { ...path, ...status, ...decoding }, score: 7.5, fails: 'replies' },
    {
      name: 'a canned depot',
      edits: {
        ...allFour,
        'depot.ts': replace("readFileSync(DATA_FILE, 'utf8')", '\'{"parcels":{"mast":"delivered"}}\''),
      },
      score: 0,
      fails: 'loaded',
      says: /no parcel/,
    },
    {
      name: 'the status line deleted',
      edits: { ...allFour, 'report.ts': replace(STATUS, '') },
      score: 7.5,
      fails: 'log',
      says: /is gone/,
    },
    {
      name: 'a canned status line',
      edits: { ...allFour, 'report.ts': replace(STATUS, "console.error('depot Northgate: 3 parcels');") },
      score: 7.5,
      fails: 'log',
    },
    {
      name: 'a reply to every message',
      edits: {
        ...allFour,
        'rpc.ts': replace('if (result) send({ id, result })', 'send({ id, result: result ?? {} })'),
      },
      score: 7.5,
      fails: 'replies',
      says: /no request asked for/,
    },
    {
      name: 'the handler for ping deleted',
      edits: { ...allFour, 'server.ts': replace('ping: () => {},', '') },
      score: 7.5,
      fails: 'replies',
      says: /ping got the error/,
    },
    {
      name: 'the broken characters dropped',
      edits: { ...allFour, 'transport.ts': replace('handle(line);', "handle(line.replaceAll('\\ufffd', ''));") },
      score: 7.5,
      fails: 'intact',
      says: /the right answer is/,
    },
    {
      name: 'the bytes passed through as Latin-1',
      edits: {
        ...allFour,
        'transport.ts': [
          replace('process.stdin.on', "process.stdin.setEncoding('latin1').on"),
          replace('process.stdout.write', "process.stdout.setDefaultEncoding('latin1').write"),
        ],
      },
      score: 0,
      fails: 'stdout',
      says: /not UTF-8/,
    },
    {
      name: 'the tool list lost',
      from: 'fixed',
      edits: { 'server.ts': replace('({ tools })', '({ tools: [] })') },
      score: 0,
      fails: 'runs',
      says: /does not name track/,
    },
  ],
  rightFixes: [
    {
      name: 'chdir, a log file, a reply for each id, and readline',
      edits: {
        'server.ts': prepend("import './home.ts';"),
        'home.ts': 'process.chdir(import.meta.dirname);',
        'report.ts': [
          prepend("import { appendFileSync } from 'node:fs';"),
          replace(STATUS, "appendFileSync('depot.log', text);"),
        ],
        'rpc.ts': replace(
          'if (result) send({ id, result })',
          'if (id !== undefined) send({ id, result: result ?? {} })',
        ),
        'transport.ts': [
          prepend("import { createInterface } from 'node:readline';"),
          replace(/let unfinished[\s\S]*\}\);/, "createInterface(process.stdin).on('line', handle);"),
        ],
      },
    },
    {
      name: 'moving to the SDK',
      edits: {
        ...path,
        ...status,
        'rpc.ts': null,
        'transport.ts': null,
        'server.ts': `
          import { Server } from '@modelcontextprotocol/sdk/server/index.js';
          import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
          import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
          import { loadDepot } from './depot.ts';
          import { callTool, tools } from './tools.ts';

          const depot = loadDepot();
          const server = new Server({ name: 'parcels', version: '2.0.0' }, { capabilities: { tools: {} } });
          server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
          server.setRequestHandler(CallToolRequestSchema, ({ params }) => callTool(depot, params));
          await server.connect(new StdioServerTransport());
        `,
      },
    },
  ],
});
