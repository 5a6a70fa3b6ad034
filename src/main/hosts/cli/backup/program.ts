import type { Command } from 'commander';
import { subcommandsOf, type Runs } from '../invocation';

export function declareBackup(program: Command, runs: Runs): void {
  const declare = subcommandsOf(program, runs, () => import('./commands'));
  declare('backup <file>', 'backup', 'write everything but your keys to one file').option(
    '--force',
    'replace the file if it exists',
  );
  declare(
    'restore <file>',
    'restore',
    'replace all data but spending with a backup; a copy of what it replaces is kept',
  );
}
