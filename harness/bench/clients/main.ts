// `npm run site:clients` measures the table of the site's page "What clients do".
import { writeFileSync } from 'node:fs';
import { measureClients, TABLE_FILE } from './measure.ts';

writeFileSync(TABLE_FILE, `${JSON.stringify(await measureClients(), undefined, 2)}\n`);
console.log(`Wrote ${TABLE_FILE}`);
