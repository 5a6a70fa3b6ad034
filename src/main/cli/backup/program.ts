import type { Command } from 'commander';
import type { Runs } from '../invocation';

export function declareBackup(program: Command, runs: Runs): void {
  program
    .command('backup <file>')
    .description('write everything but your keys to one file')
    .option('--force', 'replace the file if it exists')
    .action(runs(async () => (await import('./commands')).backup));
  program
    .command('restore <file>')
    .description('replace all data but spending with a backup; a copy of what it replaces is kept')
    .action(runs(async () => (await import('./commands')).restore));
}
