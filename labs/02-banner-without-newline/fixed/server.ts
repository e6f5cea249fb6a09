import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const version = readFileSync(new URL('version.txt', import.meta.url), 'utf8').trim();
console.error(`thermometer ${version} ready`);

const server = new McpServer({ name: 'thermometer', version });

server.registerTool(
  'to_fahrenheit',
  { description: 'Convert a temperature from Celsius', inputSchema: { celsius: z.number() } },
  ({ celsius }) => ({ content: [{ type: 'text', text: `${(celsius * 1.8 + 32).toFixed(1)} °F` }] }),
);

await server.connect(new StdioServerTransport());
