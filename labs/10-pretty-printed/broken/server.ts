import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { LineTransport } from './transport.ts';

const server = new McpServer({ name: 'formatter', version: '1.0.0' });

server.registerTool(
  'format_json',
  { description: 'Lay out a JSON document for people to read', inputSchema: { json: z.string() } },
  ({ json }) => ({ content: [{ type: 'text', text: JSON.stringify(JSON.parse(json), null, 2) }] }),
);

await server.connect(new LineTransport());
