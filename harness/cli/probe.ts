import type { Command } from 'commander';

export function addProbeCommands(_root: Command): void {}
