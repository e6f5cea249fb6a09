import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

/** The build puts a string in its place. */
declare const RELEASE: string;

const server = new McpServer({ name: 'word-count', version: RELEASE });

server.registerTool(
  'count_words',
  { description: 'Count the words of a text', inputSchema: { text: z.string() } },
  ({ text }) => ({ content: [{ type: 'text', text: String(text.match(/\S+/g)?.length ?? 0) }] }),
);

void server.connect(new StdioServerTransport());
