import { fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { BUILT, buildServer } from './build.ts';

if (!existsSync(BUILT)) {
  console.error('First run: installing into dist/');
  await buildServer();
}

const server = fork(BUILT, { stdio: 'inherit' });
process.on('SIGTERM', () => server.kill());
server.on('exit', (code) => process.exit(code ?? 1));
