import { homedir } from 'node:os';
import { excerpt } from '../wire/visible.ts';
import type { Config } from './config.ts';
import type { Entry } from './entry.ts';
import { error, type Fault, warning } from './fault.ts';
import type { Scope, Variables } from './variables.ts';

export interface Filled {
  filled: Entry;
  faults: Fault[];
  /** The id of a prompt that the client would show, and that we have no answer to. */
  prompt?: string;
}

const inputId = (placeholder: string): string | undefined => /^\$\{input:(.*)\}$/.exec(placeholder)?.[1];

function unsetFault(placeholder: string, title: string): Fault {
  // Not quoted, and only a doubt: it may be part of a password, or meant for a shell.
  if (!placeholder.startsWith('${')) {
    return warning('A value holds $ and the name of a variable that is not set.', 'Set it where the client starts.');
  }
  const fix = inputId(placeholder)
    ? 'Declare that id under "inputs".'
    : `Set it where the client starts, and check that ${title} knows this form. For one probe, --env sets it.`;
  return error(`${excerpt(placeholder, 50)} has no value.`, fix);
}

/** The placeholders that are left in a filled entry, but for those that a shell or the server may fill in itself. */
function leftIn({ args, env }: Entry): string[] {
  const within = (text = ''): string[] => text.match(/\$\{(?:env:|input:)?[a-z_][\w-]*\}/gi) ?? [];
  const inArgs = args.includes('-c') ? [] : args.flatMap((arg) => within(arg));
  return [...Object.values(env).flatMap((value) => within(value)), ...inArgs.filter((text) => !env[text.slice(2, -1)])];
}

/** Fills in an entry's placeholders as its client would. */
export function fillIn(entry: Entry, { client, inputs }: Config, project: string, given: Variables): Filled {
  const unset = new Set<string>();
  const scope: Scope = {
    env: { ...process.env, ...given },
    inputs: { ...inputs, ...given },
    project,
    onUnset: (placeholder) => unset.add(placeholder),
  };
  const fill = (text: string): string => client.expand?.(text, scope) ?? text;
  const path = (text: string): string => (client.expandsTilde ? fill(text).replace(/^~(?=\/|$)/, homedir) : fill(text));
  const filled: Entry = {
    ...entry,
    command: path(entry.command),
    args: entry.args.map(path),
    env: Object.fromEntries(Object.entries(entry.env).map(([name, value]) => [name, value && fill(value)])),
    cwd: entry.cwd && path(entry.cwd),
    envFile: entry.envFile && path(entry.envFile),
  };
  const isPrompt = (placeholder: string): boolean => Object.hasOwn(inputs, inputId(placeholder) ?? '');
  const foreign = [...new Set(leftIn(filled))].filter((placeholder) => !unset.has(placeholder));
  const faults = [
    ...[...unset].filter((text) => !isPrompt(text)).map((text) => unsetFault(text, client.title)),
    ...foreign.map((text) =>
      warning(`${excerpt(text, 50)} is not a form that ${client.title} fills in.`, 'Write the value itself.'),
    ),
  ];
  return { filled, faults, prompt: inputId([...unset].find(isPrompt) ?? '') };
}
