import type { Command } from 'commander';

export function addDebuggerCommands(_root: Command): void {}
