import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { fetchReadings } from 'mcp-stdio-lab/fixtures/archive';
import { z } from 'zod';

const lockedUntil = new Map<string, number>();
const locked = (): string => [...lockedUntil.keys()].join(', ') || 'none';
const answer = (text: string) => ({ content: [{ type: 'text' as const, text }] });

function releaseExpired(): void {
  for (const [station, end] of lockedUntil) {
    if (end <= Date.now()) lockedUntil.delete(station);
  }
}

const server = new McpServer({ name: 'maintenance', version: '1.0.0' });
const station = z.string();

server.registerTool('lock', { inputSchema: { station, ms: z.number() } }, ({ station, ms }) => {
  lockedUntil.set(station, Date.now() + ms);
  return answer(`${station} is locked`);
});
server.registerTool('list_locks', {}, () => answer(locked()));
server.registerTool(
  'export_readings',
  { inputSchema: { station, rows: z.number().int() } },
  async ({ station, rows }) => answer(await fetchReadings(station, rows)),
);

const sweeper = setInterval(releaseExpired, 50);

process.stdin.on('end', () => {
  clearInterval(sweeper);
  console.error(`goodbye, still locked: ${locked()}`);
});

await server.connect(new StdioServerTransport());
