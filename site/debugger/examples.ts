import { examples as byKind } from '../../checks/logs/examples.ts';

const NAMES: Record<keyof typeof byKind, string> = {
  'error-text': 'An error message',
  capture: 'A capture',
  dump: 'A dump of stdout',
  exchange: 'Both directions',
  'claude-desktop': 'Claude Desktop',
  'claude-code': 'Claude Code',
  vscode: 'VS Code',
  cursor: 'Cursor',
};

/** An input of each kind, by the name on its button. */
export const examples: Record<string, string> = Object.fromEntries(
  Object.entries(NAMES).map(([kind, name]) => [name, byKind[kind as keyof typeof byKind]]),
);
