import { type Command, Option } from 'commander';
import { examples, lazily } from './action.ts';

const DIR = ['--dir <workspace>', 'the workspace, if it is not this folder, one above it, or ./workspace'] as const;

export function addLearnerCommands(root: Command): void {
  root
    .command('init')
    .description('make a workspace, with a folder for each lab')
    .argument('[dir]', 'where to make it', 'workspace')
    .option('--labs <list>', 'only these labs, such as 1-4,7')
    .addHelpText('after', examples(['stdio-lab init my-labs --labs 1-4', 'makes my-labs/ with the first four labs']))
    .action(lazily(() => import('../commands/init.ts')));

  root
    .command('check')
    .description('play the client against a lab, and judge it')
    .argument('[lab]', 'a number or a folder name; the default is the lab that you are on')
    .option('--all', 'check every lab')
    .option(...DIR)
    .addOption(new Option('--broken', 'check the starter').conflicts(['dir', 'fixed']))
    .addOption(new Option('--fixed', 'check the reference fix').conflicts('dir'))
    .option('--seed <seed>', 'repeat the run that printed this seed')
    .option('--json', 'print one JSON document')
    .addHelpText('after', examples(['stdio-lab check 1', 'checks your fix of lab 01']))
    .action(lazily(() => import('../commands/check.ts')));
}
