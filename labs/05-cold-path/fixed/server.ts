import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { log } from './log.ts';
import { rateOf } from './rates.ts';

const server = new McpServer({ name: 'calculator', version: '1.0.0' });

server.registerTool(
  'add',
  {
    description: 'Add two amounts of one currency, and give the sum in euros',
    inputSchema: { a: z.number(), b: z.number(), currency: z.string().default('EUR') },
  },
  async ({ a, b, currency }) => {
    try {
      const sum = (a + b) * (await rateOf(currency));
      return { content: [{ type: 'text', text: `${sum.toFixed(2)} EUR` }] };
    } catch (error) {
      log(`add failed: ${error}`);
      return {
        content: [{ type: 'text', text: `There is no rate for ${currency}.` }],
        isError: true,
      };
    }
  },
);

await server.connect(new StdioServerTransport());
