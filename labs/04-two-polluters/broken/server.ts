import { appendFileSync, readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

// METRICS_SITE  the site that this machine belongs to
// LOG_LEVEL     "debug" or "off"
// LOG_TO        "stdout", "stderr" or the path of a file
const { METRICS_SITE = 'nowhere', LOG_LEVEL = 'off', LOG_TO = 'stderr' } = process.env;

function debug(text: string): void {
  if (LOG_LEVEL !== 'debug') return;
  const line = `[debug] ${text}\n`;
  if (LOG_TO === 'stdout' || LOG_TO === 'stderr') process[LOG_TO].write(line);
  else appendFileSync(LOG_TO, line);
}

const server = new McpServer({ name: 'metrics', version: '2.4.0' });

server.registerTool(
  'get_load',
  { description: "Give a host's latest load average", inputSchema: { host: z.string() } },
  ({ host }) => {
    debug(`get_load ${host}`);
    const loads = JSON.parse(readFileSync(new URL('loads.json', import.meta.url), 'utf8'));
    if (!Object.hasOwn(loads, host)) throw new Error(`There is no host ${host}`);
    return { content: [{ type: 'text', text: `${host} at ${METRICS_SITE}: ${loads[host]}` }] };
  },
);

await server.connect(new StdioServerTransport());
