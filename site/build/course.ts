import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LabCard, Part } from '../theme/types.ts';

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

/** A file of a lab, or an empty text where the lab has no such file. */
export function labFile(id: string, path: string): string {
  const file = join(ROOT, 'labs', id, path);
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

export function manifestOf(id: string): Omit<LabCard, 'id' | 'number'> & { hints: string[] } {
  return JSON.parse(labFile(id, 'lab.json'));
}

export const labs: LabCard[] = readdirSync(join(ROOT, 'labs'))
  .filter((id) => existsSync(join(ROOT, 'labs', id, 'lab.json')))
  .sort()
  .map((id) => {
    const { title, part, minutes, task } = manifestOf(id);
    return { id, number: id.replace(/-.*/, ''), title, part, minutes, task };
  });

export const parts: Part[] = [...new Set(labs.map(({ part }) => part))].map((name) => ({
  name,
  labs: labs.filter(({ part }) => part === name),
}));
