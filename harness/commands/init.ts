import { resolve } from 'node:path';
import { plural } from '../../checks/wire/visible.ts';
import { type CourseOption, readCourse, selectLabs } from '../course/course.ts';
import { createWorkspace } from '../workspace/create.ts';

export function run(options: CourseOption & { labs?: string }, dir: string): number {
  const labs = selectLabs(readCourse(options.course), options.labs);
  createWorkspace(resolve(dir), labs, { version: 1, labs: options.labs ? labs.map(({ id }) => id) : undefined });
  console.log(`${dir} is ready, with ${plural(labs.length, 'lab')}.`);
  return 0;
}
