#!/usr/bin/env node
import { loadBuilt } from './build/self.js';

try {
  const { main } = await loadBuilt('cli');
  await main(process.argv);
} catch (error) {
  console.error(`stdio-lab could not start: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
