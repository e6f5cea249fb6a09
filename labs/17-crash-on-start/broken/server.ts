import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const entries = JSON.parse(readFileSync('glossary.json', 'utf8'));
const glossary = new Map<string, string>(Object.entries(entries));

export const server = new McpServer({ name: 'glossary', version: '1.0.0' });

server.registerTool(
  'define',
  { description: 'Explain a weather term', inputSchema: { term: z.string() } },
  ({ term }) => {
    const text = glossary.get(term) ?? `The glossary has no entry for "${term}".`;
    return { content: [{ type: 'text', text }], isError: !glossary.has(term) };
  },
);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await server.connect(new StdioServerTransport());
}
