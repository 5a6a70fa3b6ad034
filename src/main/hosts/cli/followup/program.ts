import { Option, type Command } from 'commander';
import { repeated, withModelFlags } from '../flags';
import { subcommandsOf, type Runs } from '../invocation';

function withVoices(command: Command): Command {
  return withModelFlags(command).addOption(
    new Option('--same-models', 'give each seat the voice that it had in the debate').conflicts([
      'model',
      'provider',
      'baseUrl',
      'seat',
      'savedModels',
    ]),
  );
}

export function declareFollowup(sessions: Command, runs: Runs): void {
  const position = ['--position <symbol>', 'in a harvest debate, the position that it is about'] as const;
  const declare = subcommandsOf(sessions, runs, () => import('./commands'));
  withVoices(
    declare(
      'ask <id> [question...]',
      'ask',
      'ask a seat a follow-up; with no question, show what was asked before',
    )
      .option('--to <seat>', 'who answers (default: the chair, judge or supervisor)')
      .option(...position),
  );
  withVoices(
    declare('thesis <id> <text...>', 'thesis', 'put your own case to the panel')
      .requiredOption('--action <action>', 'what it argues for: buy, hold or sell; harvest or keep')
      .option(...position),
  );
  withVoices(
    declare(
      'what-if <id>',
      'whatIf',
      'run a debate again with a price, a fact or a weight changed; never scored',
    )
      .option('--move <percent>', 'the price moves by this much on one more bar, such as -10')
      .option('--set <fact=value>', 'suppose a fact, such as rsi.14=80; repeatable', repeated)
      .option('--weights <seat=n,...>', "seats' weights, such as risk=40,news=0")
      .option('--estimate', 'print the calls, cost and minutes, and do not debate'),
  );
}
