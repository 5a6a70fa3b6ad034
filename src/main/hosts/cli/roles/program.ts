import type { Command } from 'commander';
import { subcommandsOf, type Runs } from '../invocation';

export function declareRoles(program: Command, runs: Runs): void {
  const roles = program.command('roles').description('your own roles, and panels of them');
  const declare = subcommandsOf(roles, runs, () => import('./commands'));

  declare('list', 'list', 'the saved roles and panels');
  declare('export [panel]', 'exportRoles', 'print a roles file: everything, or one panel and its roles');
  declare(
    'import <file>',
    'importRoles',
    'add the roles and panels of a file; if any is refused, none is stored',
  )
    .option('--preview', 'show what would be added, and store nothing')
    .option('--replace', 'let the file replace roles and panels of the same name');
  declare('remove <name>', 'remove', 'forget a panel, or a role that is on none');
}
