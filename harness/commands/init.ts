import { resolve } from 'node:path';
import { plural } from '../../checks/wire/visible.ts';
import { type CreateOptions, createWorkspace } from '../workspace/create.ts';
import { DEFAULT_WORKSPACE, locateWorkspace, shellWord, shown } from '../workspace/workspace.ts';

export function run(options: CreateOptions, wanted?: string): number {
  const { dir, labs } = createWorkspace(resolve(wanted ?? locateWorkspace(options) ?? DEFAULT_WORKSPACE), options);
  const here = dir === process.cwd();
  console.log(`${here ? 'This workspace' : shown(dir)} is ready, with ${plural(labs.length, 'lab')}. To begin:\n`);
  if (!here) console.log(`  cd ${shellWord(shown(dir))}`);
  console.log('  npx stdio-lab');
  return 0;
}
