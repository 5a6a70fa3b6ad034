import { Argument, type Command } from 'commander';
import { REMOTE_CHANNELS, CHANNELS } from '../../../../../shared/choices';
import { subcommandsOf, type Runs } from '../../invocation';

export function declareDelivery(program: Command, runs: Runs): void {
  const channels = program
    .command('channels')
    .description('where alerts go: Discord, Slack, ntfy, Telegram or JSON');
  const command = subcommandsOf(channels, runs, () => import('./commands'));

  command('list', 'list', "each channel's state, and the variable that sets it up");
  command('test', 'test', 'send a test message now').addArgument(
    new Argument('<channel>').choices(REMOTE_CHANNELS),
  );
  command('on', 'turnOn', 'use a channel again').addArgument(new Argument('<channel>').choices(CHANNELS));
  command('off', 'turnOff', 'stop using a channel').addArgument(new Argument('<channel>').choices(CHANNELS));
  command('quiet [hours] [zone]', 'quiet', 'show or set the quiet hours: 22:00-07:00 Europe/London, or off');
}
