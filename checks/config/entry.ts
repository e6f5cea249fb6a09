import { isObject, type JsonObject } from '../wire/message.ts';
import { excerpt } from '../wire/visible.ts';
import type { ClientKind } from './clients.ts';
import { error, type Fault, warning } from './fault.ts';

/** A stdio server's entry, of the right shape, with its placeholders still in it. */
export interface Entry {
  command: string;
  args: string[];
  /** Undefined takes a variable away. */
  env: Record<string, string | undefined>;
  cwd?: string;
  envFile?: string;
  /** The names of more variables to hand on. */
  handOn: string[];
}

export interface Shaped {
  entry?: Entry;
  faults: Fault[];
  /** Why this entry is not one to start, although nothing need be wrong with it. */
  skipped?: string;
}

/** Spellings that people try, and that no client reads. */
const MEANT: Record<string, RegExp> = {
  command: /^(?:command|cmd|executable)$/i,
  args: /^(?:args?|arguments|argv)$/i,
  env: /^(?:envs?|environment)$/i,
  cwd: /^(?:cwd|work(?:ing)?_?dir(?:ectory)?)$/i,
};

export const isPlainString = (value: unknown): value is string => typeof value === 'string' && !value.includes('\0');

function unreadKeys(raw: JsonObject, { title, reads }: ClientKind): Fault[] {
  return Object.keys(raw).flatMap((key) => {
    const meant = Object.keys(MEANT).find((right) => MEANT[right]?.test(key)) ?? key;
    const unsupported = ['cwd', 'envFile'].includes(meant) && !reads.includes(meant);
    if (meant === key && !unsupported) return [];
    const message = `The key "${excerpt(key)}" is not one that ${title} reads.`;
    if (unsupported) return warning(message, 'Use absolute paths, and set variables under "env".');
    return error(message, `Call it "${meant}".`);
  });
}

function remote(raw: JsonObject): Shaped | undefined {
  const type = raw.type ?? 'stdio';
  if (['url', 'httpUrl', 'serverUrl'].some((key) => raw[key] !== undefined)) {
    const fix = 'If the server speaks Streamable HTTP, write "type": "http".';
    const faults = type === 'sse' ? [warning('"type" is "sse", a transport that is deprecated.', fix)] : [];
    return { faults, skipped: 'It has a URL, so it is not a stdio server, and no connection was made.' };
  }
  if (type === 'stdio' || type === 'local') return undefined;
  const message = `"type" is ${excerpt(JSON.stringify(type), 30)}, and the entry has no URL.`;
  return { faults: [error(message, 'For a server that the client starts, write "type": "stdio".')] };
}

/** Checks the shape of an entry. No fault quotes a value. */
export function shapeOf(listed: unknown, client: ClientKind): Shaped {
  const example = 'An entry looks like { "command": "node", "args": ["/path/to/server.js"] }.';
  if (!isObject(listed)) return { faults: [error('The entry is not an object.', example)] };
  const zed = client.key === 'context_servers';
  const raw = zed && isObject(listed.command) ? { ...listed.command, command: listed.command.path } : listed;
  const other = remote(raw);
  if (other) return other;
  if (zed && !raw.command && listed.settings)
    return { faults: [], skipped: 'An extension starts it, with no command.' };

  const faults = unreadKeys(raw, client);
  const { command, args = [], env = {}, env_vars: handOn }: JsonObject = raw;
  const hasCommand = isPlainString(command) && command.trim() !== '';
  if (!hasCommand && !Object.keys(raw).some((key) => key !== 'command' && MEANT.command?.test(key))) {
    faults.push(error(command ? '"command" is not a string.' : 'The entry has no command.', example));
  }
  const hasArgs = Array.isArray(args) && args.every(isPlainString);
  if (!hasArgs) faults.push(error('"args" is not a list of strings.', 'Write each argument as a string, numbers too.'));
  // VS Code takes a number, and null to unset a variable.
  const loose = (value: unknown): boolean => client.key === 'servers' && (value === null || typeof value === 'number');
  const hasEnv = isObject(env) && Object.values(env).every((value) => isPlainString(value) || loose(value));
  if (!hasEnv) faults.push(error('"env" is not an object of strings.', 'Put each value in quotes, numbers too.'));
  if (!hasCommand || !hasArgs || !hasEnv) return { faults };

  const optional = (key: string): string | undefined => {
    const value = (raw as JsonObject)[key];
    return client.reads.includes(key) && isPlainString(value) ? value : undefined;
  };
  const entry: Entry = {
    command,
    args,
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value?.toString()])),
    cwd: optional('cwd'),
    envFile: optional('envFile'),
    handOn: Array.isArray(handOn) ? handOn.filter(isPlainString) : [],
  };
  return { entry, faults };
}
