import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, resolve } from 'node:path';
import type { Command } from '../process/spawn.ts';
import { excerpt } from '../wire/visible.ts';
import { error, type Fault, warning } from './fault.ts';

export interface Place {
  configFolder: string;
  /** The working directory is that of whichever project is open. */
  wanders: boolean;
}

const INTERPRETER = /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|php|java|dotnet|(?:ba|z)?sh)$/;
const SCRIPT = /^[^-=:][^=]*\.(?:[cm]?[jt]s|py|rb|php|jar|dll|sh)$/;
/** After one of these, a name is no path from the working directory. */
const NO_PATH_FOLLOWS = /^(?:-[cmerp]|--(?:eval|require|import|loader|cwd)\b.*|x)$/;
const FULL_PATH = 'Write the absolute path.';

export const programName = (command: string): string => basename(command).replace(/\.(?:exe|cmd)$/i, '');
export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** The file that would run for this command. */
export function findProgram(command: string, PATH: string, cwd: string): string | undefined {
  const endings = process.platform === 'win32' ? ['', '.exe', '.cmd', '.bat'] : [''];
  const folders = basename(command) === command ? PATH.split(delimiter) : ['.'];
  return folders.flatMap((folder) => endings.map((end) => resolve(cwd, folder, command + end))).find(isProgram);
}

function fileFaults(path: string, cwd: string, { configFolder, wanders }: Place): Fault[] {
  const shown = excerpt(path, 200);
  // Node finds server.js for "server", and tsx finds server.ts for server.js.
  if ([path, path.replace(/js$/, 'ts')].some((name) => existsSync(resolve(cwd, name)))) {
    const doubtful = wanders && !isAbsolute(path);
    return doubtful ? [warning(`${shown} is a relative path, so it works from this folder alone.`, FULL_PATH)] : [];
  }
  if (path.startsWith('~')) return [error(`${shown} starts with ~, which only a shell expands.`, FULL_PATH)];
  if (isAbsolute(path)) return [error(`${shown} does not exist.`, 'Fix the path, or build the server first.')];
  const beside = resolve(configFolder, path);
  const fix = existsSync(beside) ? `Write ${excerpt(beside, 200)}.` : FULL_PATH;
  return [error(`${shown} is a relative path, and is not in ${excerpt(cwd, 200)}, where the server starts.`, fix)];
}

function commandFaults({ command, cwd, env }: Command, place: Place): Fault[] {
  const PATH = env.PATH ?? env.Path ?? '';
  const isPath = basename(command) !== command;
  if (findProgram(command, PATH, cwd)) return isPath && place.wanders ? fileFaults(command, cwd, place) : [];
  if (isPath && existsSync(resolve(cwd, command))) {
    const fix = 'Run chmod +x on it, or make its interpreter the command and this path an argument.';
    return [error(`${excerpt(command, 200)} may not be executed.`, fix)];
  }
  if (command !== command.trim()) return [error('"command" starts or ends with a space.', 'Remove the space.')];
  // Nothing of such a command is quoted, since a key may be among its words.
  if (/[\s=]/.test(command)) {
    const message = '"command" is no program\'s name or path. It seems to hold arguments too, and no shell splits it.';
    return [
      error(message, 'Keep the program alone in "command". Put each argument in "args", and variables in "env".'),
    ];
  }
  if (isPath) return fileFaults(command, cwd, place);
  return [error(`"${excerpt(command)}" is not on the client's PATH.`, 'Install it, or write its absolute path.')];
}

/** The argument that names the server's own file, where that is certain. */
function scriptOf({ command, args }: Command, { configFolder }: Place): string | undefined {
  const at = args.findIndex((arg) => SCRIPT.test(arg) && !arg.includes('://'));
  const script = args[at];
  if (script === undefined || args.slice(0, at).some((arg) => NO_PATH_FOLLOWS.test(arg))) return undefined;
  const program = programName(command);
  if (INTERPRETER.test(program) || (program === 'npx' && INTERPRETER.test(args[at - 1] ?? ''))) return script;
  // Other programs may look in a container, or in a folder that an option names.
  const plain = args.slice(0, at).every((arg) => !arg.startsWith('-')) && existsSync(resolve(configFolder, script));
  return plain && !/^(?:docker|podman|ssh|wsl)$/.test(program) ? script : undefined;
}

/** What is wrong with the folder, the program and the script of a launch. */
export function pathFaults(launch: Command, place: Place): Fault[] {
  const { command, cwd } = launch;
  // A placeholder with no value has a finding of its own.
  const unfilled = (text: string): boolean => text.includes('${');
  if (unfilled(cwd)) return [];
  if (!existsSync(cwd)) return [error(`The working directory, ${excerpt(cwd, 200)}, does not exist.`, 'Fix its path.')];
  const script = scriptOf(launch, place);
  return [
    ...(unfilled(command) ? [] : commandFaults(launch, place)),
    ...(script === undefined || unfilled(script) ? [] : fileFaults(script, cwd, place)),
  ];
}
