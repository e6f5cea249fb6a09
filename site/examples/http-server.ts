import { serve } from '@hono/node-server';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { callTool, tools } from 'mcp-stdio-lab/fixtures/handbook';

function handbookServer(): Server {
  const server = new Server({ name: 'handbook', version: '1.0.0' }, { capabilities: { tools: {} } });

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));

  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    console.log(`debug: tools/call ${params.name}`);
    return callTool(params.name, params.arguments);
  });

  return server;
}

async function fetch(request: Request): Promise<Response> {
  // Any web page can reach a port on loopback. Browsers send Origin, and this server serves no page.
  if (request.headers.has('origin')) return new Response(null, { status: 403 });
  if (new URL(request.url).pathname !== '/mcp') return new Response(null, { status: 404 });
  if (request.method !== 'POST') return new Response(null, { status: 405, headers: { allow: 'POST' } });

  // With no sessions, each request gets a server and a transport of its own.
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await handbookServer().connect(transport);
  return transport.handleRequest(request);
}

serve({ fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) => {
  console.log(`listening on http://127.0.0.1:${port}/mcp`);
});
