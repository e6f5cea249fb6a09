import type { JsonObject } from '../wire/message.ts';
import { alsoBare, type Expand, editorStyle, FEW_VARIABLES, withDefaults } from './variables.ts';

/** How one client reads its config and starts a server. */
export interface ClientKind {
  title: string;
  /** The end of its config's path, with `/`. Where it has a group, that is the part below the project's folder. */
  path: RegExp;
  key: string;
  /** `jsonc` allows comments and trailing commas. */
  syntax: 'json' | 'jsonc' | 'toml';
  /** Which of `cwd` and `envFile` it reads in an entry. */
  reads: readonly string[];
  expand?: Expand;
  /** The variables that it hands on, where that is not all of them. */
  inherits?: readonly string[];
  /** A program that is started from the desktop: it has no project, and not the shell's PATH. */
  desktop?: boolean;
  expandsTilde?: boolean;
}

const kinds = {
  'claude-desktop': {
    title: 'Claude Desktop',
    path: /\/claude_desktop_config[^/]*\.json$/i,
    key: 'mcpServers',
    syntax: 'json',
    reads: [],
    inherits: FEW_VARIABLES,
    desktop: true,
  },
  'claude-code': {
    title: 'Claude Code',
    path: /(\/\.mcp\.json)$|\/\.claude\.json$/i,
    key: 'mcpServers',
    syntax: 'json',
    reads: [],
    expand: withDefaults,
  },
  cursor: {
    title: 'Cursor',
    path: /(\/\.cursor\/mcp\.json)$/i,
    key: 'mcpServers',
    syntax: 'jsonc',
    reads: ['cwd', 'envFile'],
    expand: editorStyle,
  },
  vscode: {
    title: 'VS Code',
    path: /(\/\.vscode\/mcp\.json)$|\/User\/mcp\.json$/i,
    key: 'servers',
    syntax: 'jsonc',
    reads: ['cwd', 'envFile'],
    expand: editorStyle,
    expandsTilde: true,
  },
  gemini: {
    title: 'Gemini CLI',
    path: /(\/\.gemini\/settings\.json)$/i,
    key: 'mcpServers',
    syntax: 'jsonc',
    reads: ['cwd'],
    expand: alsoBare,
  },
  codex: {
    title: 'Codex',
    path: /(\/\.codex\/config\.toml)$|\.toml$/i,
    key: 'mcp_servers',
    syntax: 'toml',
    reads: ['cwd'],
    inherits: [...FEW_VARIABLES, 'LANG', 'LC_ALL', 'TMPDIR', 'TZ'],
  },
  zed: {
    title: 'Zed',
    path: /(\/\.zed\/settings\.json)$|\/zed\/settings\.json$/i,
    key: 'context_servers',
    syntax: 'jsonc',
    reads: [],
  },
} satisfies Record<string, ClientKind>;

export const CLIENTS: Record<string, ClientKind> = kinds;

/** Several clients read `mcpServers`, so a file with that key and an unknown name gets the benefit of each doubt. */
const UNKNOWN: ClientKind = {
  ...kinds['claude-code'],
  title: 'the client',
  syntax: 'jsonc',
  reads: ['cwd', 'envFile'],
};

export function clientByPath(path: string): ClientKind | undefined {
  return Object.values(CLIENTS).find((kind) => kind.path.test(path.replaceAll('\\', '/')));
}

export function clientByContent(config: JsonObject): ClientKind {
  return [UNKNOWN, kinds.vscode, kinds.zed].find(({ key }) => key in config) ?? UNKNOWN;
}

export const isGuess = (client: ClientKind): boolean => client === UNKNOWN;
