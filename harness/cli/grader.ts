import type { Command } from 'commander';

export function addGraderCommands(_root: Command): void {}
