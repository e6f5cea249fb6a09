import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import pino from 'pino';
import { z } from 'zod';

const log = pino({ name: 'parcels' });

const parcels = new Map<string, string>(
  Object.entries(JSON.parse(readFileSync(new URL('parcels.json', import.meta.url), 'utf8'))),
);
const server = new McpServer({ name: 'parcels', version: '1.0.0' });

server.registerTool(
  'track',
  { description: 'Say where a parcel is', inputSchema: { parcel: z.string() } },
  ({ parcel }) => {
    const status = parcels.get(parcel);
    if (status === undefined) {
      log.error({ parcel }, 'unknown parcel');
      return { content: [{ type: 'text', text: `There is no parcel ${parcel}.` }], isError: true };
    }
    log.info({ parcel, status }, 'tracked');
    return { content: [{ type: 'text', text: `${parcel} is ${status}.` }] };
  },
);

await server.connect(new StdioServerTransport());
