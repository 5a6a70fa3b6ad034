import { Argument, type Command } from 'commander';
import { withFileFlags } from '../flags';
import { subcommandsOf, type Runs } from '../invocation';

export function withPriceFlags(command: Command): Command {
  return withFileFlags(
    command
      .option('--prices <file>', 'first add a later price file, for waiting calls and paper positions')
      .option('--symbol <symbol>', "the file's symbol, where neither its name nor its prices tell"),
  );
}

export function declareRecord(program: Command, runs: Runs): void {
  const about = 'score the calls that are due, and show how they have done against baselines';
  const record = withPriceFlags(
    subcommandsOf(program, runs, () => import('./commands'))('record', 'show', about),
  );
  const declare = subcommandsOf(record, runs, () => import('./commands'));

  declare('calls', 'listCalls', 'every call, pending or scored, newest first');
  declare(
    'weights',
    'weights',
    "show the specialists' learned weights, freeze or reset them, or let half Kelly cap the size",
  ).addArgument(new Argument('[change]').choices(['freeze', 'unfreeze', 'reset', 'kelly-on', 'kelly-off']));
}
