import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { highWater } from './tides.ts';

const server = new McpServer({ name: 'tides', version: '1.0.0' });

server.registerTool(
  'high_water',
  {
    description: 'The time and height of high water at a harbour, some days from now',
    inputSchema: { harbour: z.string(), days: z.number() },
  },
  async ({ harbour, days }) => ({
    content: [{ type: 'text', text: await highWater(harbour, days) }],
  }),
);

await server.connect(new StdioServerTransport());
