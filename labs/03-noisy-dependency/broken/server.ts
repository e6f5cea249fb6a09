import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import dotenv from 'dotenv';
import { Permalink } from 'mcp-stdio-lab/fixtures/permalink';
import { z } from 'zod';

dotenv.config();

const permalink = new Permalink();
const server = new McpServer({ name: 'wiki-links', version: '1.0.0' });

server.registerTool(
  'link_to',
  { description: 'Give the address of a wiki page', inputSchema: { title: z.string() } },
  ({ title }) => ({
    content: [{ type: 'text', text: `${process.env.WIKI_URL}/${permalink.slug(title)}` }],
  }),
);

await server.connect(new StdioServerTransport());
