import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const stock = new URLSearchParams(process.env.STOCK);

const server = new McpServer({ name: 'stockroom', version: '1.4.0' });

server.registerTool(
  'in_stock',
  {
    description: 'Say which of these parts are in stock, and how many of each',
    inputSchema: { parts: z.array(z.string()) },
  },
  ({ parts }) => {
    console.error(`stockroom: looking up ${parts.length} parts`);
    const found = parts.filter((part) => stock.has(part));
    const text = found.map((part) => `${part}: ${stock.get(part)}`).join(', ') || 'none of them';
    return { content: [{ type: 'text', text }] };
  },
);

await server.connect(new StdioServerTransport());
