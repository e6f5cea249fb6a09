import type { Command } from 'commander';
import { examples, lazily } from './action.ts';

export function addInstructorCommands(root: Command): void {
  const lab = root.command('lab').description('write labs of your own');

  lab
    .command('verify')
    .description('prove that starters fail, fixes pass, attempts score as expected and lessons show real output')
    .argument('[labs]', 'only these labs, such as 1-4,7')
    .option('--update', "rewrite the lessons' shown output")
    .addHelpText('after', examples(['stdio-lab lab verify --course my-course', 'verifies every lab in my-course/']))
    .action(lazily(() => import('../commands/lab-verify.ts')));
}
