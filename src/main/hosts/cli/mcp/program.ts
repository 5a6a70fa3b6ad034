import type { Command } from 'commander';
import { repeated, withModelFlags } from '../flags';
import type { Runs } from '../invocation';

export function declareMcp(program: Command, runs: Runs): void {
  withModelFlags(
    program
      .command('mcp')
      .description('offer facts, documents, debates, sessions and the record to an AI assistant, over stdio')
      .option(
        '--allow-folder <folder>',
        'where it may read price and headline files; repeatable (default: the working folder)',
        repeated,
      ),
  ).action(runs(async () => (await import('./command')).mcp));
}
