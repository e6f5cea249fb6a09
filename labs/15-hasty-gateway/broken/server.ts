import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { connect, disconnect, request } from './client.ts';

await connect();
process.stdin.on('end', disconnect);

const server = new Server({ name: 'gateway', version: '1.0.0' }, { capabilities: { tools: {} } });

server.setRequestHandler(ListToolsRequestSchema, (_, { signal }) =>
  request('tools/list', {}, signal),
);
server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
  request('tools/call', params, signal),
);

await server.connect(new StdioServerTransport());
