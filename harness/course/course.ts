import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type LabInfo, readLabInfo } from '../../checks/lab/manifest.ts';
import { PACKAGE_ROOT } from '../../checks/lab/packages.ts';
import { UsageError } from '../../checks/lab/usage-error.ts';
import { nearest } from './nearest.ts';

export interface CourseOption {
  course?: string;
}

export const BUILT_IN_COURSE: string = join(PACKAGE_ROOT, 'labs');
export const LAB_FOLDER = /^\d+-[a-z\d-]+$/;

/** The labs in a course's folder, in order. */
export function readCourse(dir: string = BUILT_IN_COURSE): LabInfo[] {
  const names = existsSync(dir) ? readdirSync(dir) : [];
  const labs = names
    .filter((name) => LAB_FOLDER.test(name) && existsSync(join(dir, name, 'lab.json')))
    .map((name) => readLabInfo(join(realpathSync(dir), name)))
    .sort((a, b) => a.number - b.number);
  if (labs.length > 0) return labs;
  throw new UsageError(`There are no labs in ${dir}. Give --course a folder that holds NN-name/lab.json.`);
}

/** The lab with this number or folder name. */
export function findLab(labs: readonly LabInfo[], wanted: string): LabInfo {
  const name = wanted
    .toLowerCase()
    .replace(/[\\/]+$/, '')
    .replace(/^.*[\\/]/, '');
  const lab = labs.find(({ id, number }) => id === name || (/^\d+$/.test(name) && number === Number(name)));
  if (lab) return lab;
  const ids = labs.map(({ id }) => id);
  const sameNumber = labs.find(({ number }) => number === Number(/\d+/.exec(name)?.[0]));
  const near = /^\d*$/.test(name) ? undefined : (nearest(name, ids) ?? sameNumber?.id);
  const guess = near ? `Did you mean ${near}?` : `The labs run from ${ids[0]} to ${ids.at(-1)}.`;
  throw new UsageError(`There is no lab "${wanted}". ${guess} Run "stdio-lab list" to see them.`);
}

/** The labs of a list such as `1-4,7`, in the course's order. Without a list, all of them. */
export function selectLabs(labs: readonly LabInfo[], list: string | undefined): LabInfo[] {
  if (list === undefined) return [...labs];
  const chosen = list.split(',').flatMap((item) => {
    const [, from, to] = /^\s*(\d+)\s*[-–]\s*(\d+)\s*$/.exec(item) ?? [];
    if (from === undefined || to === undefined) return [findLab(labs, item.trim())];
    const [first, last] = [findLab(labs, from).number, findLab(labs, to).number];
    if (first > last) throw new UsageError(`The range ${item} runs backwards. Write ${to}-${from}.`);
    return labs.filter(({ number }) => number >= first && number <= last);
  });
  return labs.filter((lab) => chosen.includes(lab));
}
