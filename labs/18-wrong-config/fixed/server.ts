import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const [file] = process.argv.slice(2);
if (!file) throw new Error('usage: server.ts ROTA_FILE');
const rota = new Map<string, string>(Object.entries(JSON.parse(readFileSync(file, 'utf8'))));

const server = new McpServer({ name: 'rota', version: '1.0.0' });

server.registerTool(
  'on_call',
  { description: 'Say who is on call on a day of the week', inputSchema: { day: z.string() } },
  ({ day }) => ({ content: [{ type: 'text', text: rota.get(day) ?? 'nobody' }] }),
);

await server.connect(new StdioServerTransport());
