import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { callTool, tools } from 'mcp-stdio-lab/fixtures/handbook';

const server = new Server({ name: 'handbook', version: '1.0.0' }, { capabilities: { tools: {} } });

server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));

server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  console.log(`debug: tools/call ${params.name}`);
  return callTool(params.name, params.arguments);
});

await server.connect(new StdioServerTransport());
