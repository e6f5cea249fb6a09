import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client as Client2, StreamableHTTPClientTransport as Transport2 } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { execaNode } from 'execa';
import { beforeAll, expect, test } from 'vitest';

const FILE = join(import.meta.dirname, 'http-server.ts');
const INFO = { name: 'test', version: '1' };
let url: URL;
let stdout: AsyncIterator<string>;

beforeAll(async () => {
  const server = execaNode(FILE, { nodeOptions: ['--import', 'tsx'], env: { PORT: '0' }, reject: false });
  stdout = createInterface(server.stdout)[Symbol.asyncIterator]();
  url = new URL((await stdout.next()).value.replace('listening on ', ''));
  return () => void server.kill();
});

test("the handlers are those of lab 01's starter, console.log included", () => {
  const handlers = (file) => /const server =[\s\S]*?\n *\}\);\n/.exec(readFileSync(file, 'utf8'))[0].split(/\s+/);
  expect(handlers(FILE)).toEqual(handlers(join(import.meta.dirname, '../../labs/01-debug-log/broken/server.ts')));
  expect(handlers(FILE).join(' ')).toContain('console.log(');
});

test.for([
  ['1.x', Client, StreamableHTTPClientTransport],
  ['2.x', Client2, Transport2],
])('the %s client gets its answer and no error, while the log goes to stdout', async ([, AnyClient, Transport]) => {
  const client = new AnyClient(INFO);
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(new Transport(url));
  const result = await client.callTool({ name: 'list_directory', arguments: { path: '.' } });
  expect(result.content[0].text).toContain('welcome.md');
  expect((await stdout.next()).value).toBe('debug: tools/call list_directory');
  expect(errors).toEqual([]);
  await client.close();
});

test('a client of the older HTTP+SSE transport fails with the words that the page shows', async () => {
  const transport = new SSEClientTransport(url);
  const error = await new Client(INFO).connect(transport).catch((error) => error);
  await transport.close();
  expect(error.message).toContain('405');
  expect(readFileSync(join(import.meta.dirname, '../http.md'), 'utf8')).toContain(error.message);
});

test('it listens on loopback, and refuses a request from a web page', async () => {
  expect(url.hostname).toBe('127.0.0.1');
  expect((await fetch(url, { method: 'POST', headers: { origin: 'http://page.example' } })).status).toBe(403);
});
