import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const site = readFileSync(join(import.meta.dirname, 'site.txt'), 'utf8').trim();
process.stdout.write(`Starting metrics for ${site}... `);

const server = spawn('tsx', [join(import.meta.dirname, 'server.ts')], {
  env: { ...process.env, METRICS_SITE: site },
  stdio: 'inherit',
});
process.on('SIGTERM', () => server.kill());
server.on('exit', (code) => process.exit(code ?? 1));
