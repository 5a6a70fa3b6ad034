import { Argument, type Command } from 'commander';
import { AUTO_FOLLOW } from '../../../../shared/choices';
import { subcommandsOf, type Runs } from '../invocation';
import { withPriceFlags } from '../record/program';

export function declarePaper(program: Command, runs: Runs): void {
  const paper = program
    .command('paper')
    .description('a paper account that follows verdicts with pretend money');
  const declare = subcommandsOf(paper, runs, () => import('./commands'), 'show');

  withPriceFlags(declare('show', 'show', 'catch up, then show the equity, positions, orders and fills'));
  declare('start', 'start', 'start the account, or start afresh')
    .option('--capital <amount>', 'default: the capital in Settings')
    .option('--currency <code>', 'default: the currency in Settings')
    .option('--fee-bps <n>', 'the fee on each fill, in basis points (default: 10)')
    .option('--slippage-bps <n>', 'the slippage on each fill, in basis points (default: 5)')
    .option('--erase', 'erase the account that there is, with its history');
  declare('follow <id>', 'follow', "follow a session's verdict from the next open");
  declare('auto', 'auto', 'choose which new verdicts are followed by themselves').addArgument(
    new Argument('<which>').choices(AUTO_FOLLOW),
  );
  declare('close <symbol>', 'close', 'close a position at the next open');
  declare('cancel <order>', 'cancel', 'cancel a pending order before its open');
}
