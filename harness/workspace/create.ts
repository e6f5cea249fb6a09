import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTree } from '../../checks/lab/files.ts';
import type { LabInfo } from '../../checks/lab/manifest.ts';
import { LAB_PACKAGES, link, linkPackages, PACKAGE_NAME } from '../../checks/lab/packages.ts';
import { starterOf } from '../../checks/lab/staging.ts';
import { type Assignment, WORKSPACE_FILE } from './workspace.ts';

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const SUPPORT_FILES = new Map([
  ['package.json', json({ private: true, type: 'module', scripts: { start: 'stdio-lab' } })],
  [
    'tsconfig.json',
    json({
      compilerOptions: {
        target: 'ES2023',
        module: 'NodeNext',
        types: ['node'],
        strict: true,
        allowImportingTsExtensions: true,
        noEmit: true,
        skipLibCheck: true,
      },
    }),
  ],
  ['.gitignore', 'node_modules\n.stdio-lab\n'],
]);

function writeAbsent(dir: string, files: ReadonlyMap<string, Uint8Array | string>): void {
  writeTree(dir, new Map([...files].filter(([path]) => !existsSync(join(dir, path)))));
}

/** Makes a workspace, or adds what one lacks. No file that is there is overwritten. */
export function createWorkspace(dir: string, labs: readonly LabInfo[], assignment: Assignment): void {
  writeAbsent(dir, SUPPORT_FILES);
  for (const lab of labs) {
    writeAbsent(join(dir, lab.id), new Map(starterOf(lab)).set('README.md', readFileSync(join(lab.dir, 'README.md'))));
  }
  linkPackages(join(dir, 'node_modules'), [...LAB_PACKAGES, PACKAGE_NAME, '@types/node']);
  link(`../${PACKAGE_NAME}/harness/bin.js`, join(dir, 'node_modules/.bin/stdio-lab'));
  writeFileSync(join(dir, WORKSPACE_FILE), json(assignment));
}
