import type { Command } from 'commander';

export function addBoardCommands(_root: Command): void {}
