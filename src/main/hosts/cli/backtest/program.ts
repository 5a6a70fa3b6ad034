import type { Command } from 'commander';
import { subcommandsOf, type Runs } from '../invocation';
import { withBacktestFlags, withLimitFlags, withReportFlags } from './flags';

export function declareBacktest(program: Command, runs: Runs): void {
  const declare = subcommandsOf(program, runs, () => import('./commands'));
  const about = 'replay debates over past prices, from files or symbols, and score them';
  withBacktestFlags(declare('backtest <assets...>', 'backtest', about));

  const past = subcommandsOf(
    program.command('backtests').description('past backtests'),
    runs,
    () => import('./commands'),
  );
  past('list', 'list', 'newest first');
  withReportFlags(past('show <id>', 'show', 'print a report again'));
  past('open <id> <asset> <date>', 'open', 'print the full debate behind one decision');
  past('stop <id>', 'stop', 'stop one that is running elsewhere');
  withLimitFlags(past('resume <id>', 'resume', 'go on with one that stopped; nothing is paid for twice'));
  past('delete <id>', 'remove', 'delete one, with its debates');
}
