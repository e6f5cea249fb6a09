import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { encoderArgs } from 'mcp-stdio-lab/fixtures/encoder';
import { z } from 'zod';

async function encode(clip: string): Promise<string> {
  const summary = join(import.meta.dirname, 'out', `${clip}.txt`);
  // The server's stdin and stdout are the protocol's, so the child gets neither.
  const { status } = spawnSync(process.execPath, encoderArgs(clip, summary), {
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new Error(`The encoder failed on ${clip}`);
  return readFileSync(summary, 'utf8').trim();
}

const server = new McpServer({ name: 'clips', version: '1.0.0' });

server.registerTool(
  'encode',
  { description: 'Encode a clip for the web', inputSchema: { clip: z.string().regex(/^[\w-]+$/) } },
  async ({ clip }) => ({ content: [{ type: 'text', text: await encode(clip) }] }),
);

await server.connect(new StdioServerTransport());
