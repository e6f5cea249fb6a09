import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { PipeTransport } from './transport.ts';

const server = new McpServer({ name: 'translation-desk', version: '1.0.0' });

server.registerTool(
  'quote',
  {
    description: 'Count the characters that a translation will be billed for',
    inputSchema: { title: z.string(), text: z.string() },
  },
  ({ title, text }) => ({
    content: [{ type: 'text', text: `${title}: ${[...text].length} characters` }],
  }),
);

await server.connect(new PipeTransport());
