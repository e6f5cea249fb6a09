import { homedir } from 'node:os';
import { basename, sep } from 'node:path';

export type Variables = Readonly<Record<string, string | undefined>>;

/** What a client knows when it fills in the placeholders of an entry. */
export interface Scope {
  env: Variables;
  /** The folder of the open project. */
  project: string;
  /** The answers to an editor's `${input:id}` prompts. */
  inputs: Variables;
  /** Hears of each placeholder that has no value. It stays in the text as it is. */
  onUnset?(placeholder: string): void;
}

export type Expand<Known = Scope> = (text: string, scope: Known) => string;

const own = (variables: Variables, name: string): string | undefined =>
  Object.hasOwn(variables, name) ? variables[name] : undefined;

function filling<Known extends Pick<Scope, 'onUnset'>>(
  pattern: RegExp,
  lookUp: (scope: Known, first: string | undefined, second: string | undefined) => string | undefined,
): Expand<Known> {
  return (text, scope) =>
    text.replace(pattern, (whole, first, second) => {
      const value = lookUp(scope, first, second);
      if (value === undefined) scope.onUnset?.(whole);
      return value ?? whole;
    });
}

/** `${VAR}` and `${VAR:-default}`, as in `.mcp.json`. */
export const withDefaults: Expand<Pick<Scope, 'env' | 'onUnset'>> = filling(
  /\$\{(\w+)(?::-([^}]{0,1000}))?\}/g,
  ({ env }, name = '', fallback) => own(env, name) ?? fallback,
);

/** The same, and `$VAR`. */
export const alsoBare: Expand = filling(/\$(?:(\w+)|\{([^}]{1,1000})\})/g, ({ env }, bare, braced = '') => {
  const [name = '', fallback] = (bare ?? braced).split(':-');
  return own(env, name) ?? fallback;
});

/** `${env:NAME}`, `${input:id}`, `${workspaceFolder}` and their kin. */
export const editorStyle: Expand = filling(/\$\{(?:(env|input):)?([^}]{1,1000})\}/g, (scope, kind, name = '') => {
  const { env, inputs, project } = scope;
  const known = {
    workspaceFolder: project,
    workspaceFolderBasename: basename(project),
    userHome: homedir(),
    pathSeparator: sep,
    '/': sep,
  };
  return own(kind === 'env' ? env : kind === 'input' ? inputs : known, name);
});

/** The variables that the official SDKs hand on to a server. The second line is for Windows. */
export const FEW_VARIABLES: readonly string[] = [
  'HOME LOGNAME PATH SHELL TERM USER',
  'APPDATA HOMEDRIVE HOMEPATH LOCALAPPDATA PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE',
].flatMap((line) => line.split(' '));

export function only(names: readonly string[], env: Variables): Variables {
  return Object.fromEntries(names.flatMap((name) => (own(env, name) === undefined ? [] : [[name, env[name]]])));
}
