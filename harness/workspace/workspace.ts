import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type LabInfo, readJson } from '../../checks/lab/manifest.ts';
import { UsageError } from '../../checks/lab/usage-error.ts';
import { isObject } from '../../checks/wire/message.ts';
import { type CourseOption, readCourse } from '../course/course.ts';

export const WORKSPACE_FILE = 'stdio-lab.json';
export const DEFAULT_WORKSPACE = 'workspace';

/** The contents of `stdio-lab.json`. */
export interface Assignment {
  version: 1;
  /** The folder names of the assigned labs. Without it, the whole course, as it grows. */
  labs?: string[];
}

export interface Workspace {
  dir: string;
  /** The assigned labs. */
  labs: LabInfo[];
}

export interface WorkspaceOptions extends CourseOption {
  dir?: string;
}

/** The workspace that holds this folder, or else `./workspace`. */
export function findWorkspaceDir(from: string = process.cwd()): string | undefined {
  for (let dir = from; ; dir = dirname(dir)) {
    if (existsSync(join(dir, WORKSPACE_FILE))) return dir;
    if (dir === dirname(dir)) break;
  }
  const below = join(from, DEFAULT_WORKSPACE);
  return existsSync(join(below, WORKSPACE_FILE)) ? below : undefined;
}

export function readAssignment(dir: string): Assignment {
  const file = join(dir, WORKSPACE_FILE);
  if (!existsSync(file)) return { version: 1 };
  const assignment = readJson(file, 'Delete it and run "stdio-lab init" on its folder; your work is kept.');
  if (isObject(assignment) && assignment.version === 1) return assignment as unknown as Assignment;
  throw new UsageError(`${file} is not of version 1. Upgrade mcp-stdio-lab to open this workspace.`);
}

export function openWorkspace(options: WorkspaceOptions): Workspace {
  const dir = options.dir === undefined ? findWorkspaceDir() : resolve(options.dir);
  if (!dir || !existsSync(dir)) {
    throw new UsageError(
      `There is no workspace ${dir ? `at ${dir}` : 'here'}. Make one with "stdio-lab init", or name yours with --dir.`,
    );
  }
  const assigned = readAssignment(dir).labs;
  return { dir, labs: readCourse(options.course).filter(({ id }) => assigned?.includes(id) ?? true) };
}
