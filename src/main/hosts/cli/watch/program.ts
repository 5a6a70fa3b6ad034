import { Option, type Command } from 'commander';
import { repeated, timeframeOption, wholeNumber, withFileFlags, withModelFlags } from '../flags';
import { subcommandsOf, type Runs } from '../invocation';

function withSetupFlags(command: Command): Command {
  return command
    .optionsGroup('Schedule and triggers:')
    .option('--at <when>', "close, for each candle's close, or a time of day as HH:MM")
    .option('--zone <zone>', "the time zone of --at, such as Europe/London (default: this machine's)")
    .option('--above <price>', 'alert when the price reaches this level; repeatable', repeated)
    .option('--below <price>', 'alert when the price falls to this level; repeatable', repeated)
    .option(
      '--trigger <setting>',
      'as in rsi=off or move.percent=5; repeatable; see "watch lists"',
      repeated,
    );
}

export function declareWatch(program: Command, runs: Runs): void {
  const watch = program.command('watch').description('watch symbols, and speak up when something changes');
  const edits = subcommandsOf(watch, runs, () => import('./editing'));
  const shows = subcommandsOf(watch, runs, () => import('./showing'));
  const monitors = subcommandsOf(watch, runs, () => import('./run'));

  const add = edits('add [symbols...]', 'add', 'add symbols; the first check sets their baseline')
    .option('--list <name>', 'the list, which is made if it is new (default: the first)')
    .option('--from <file>', 'read the symbols from a text file, or a table with a symbol column')
    .option('--exchange <id>', 'a ccxt exchange, or yahoo (default: the first that answers)')
    .addOption(timeframeOption())
    .option('--prices <file>', 'watch a price file, which is read again at each check')
    .option('--currency <code>', "the currency of a file's prices");
  withSetupFlags(withFileFlags(add));
  edits('plan <id>', 'plan', "watch a verdict's stop, target and levels until its horizon ends").option(
    '--undo',
    'stop watching them',
  );
  shows('list', 'list', 'the watched symbols').option('--list <name>', 'only this list');
  withSetupFlags(
    edits(
      'set [symbols...]',
      'set',
      "change symbols' schedule, triggers and levels; with no symbol, a list's",
    )
      .option('--list <name>', 'the list to change, or to move the symbols to')
      .option('--reset', 'first drop the levels and all else that was set'),
  );
  edits('remove <symbols...>', 'remove', 'stop watching; the alerts stay');
  edits('pause <symbols...>', 'pause', 'stop checking for now');
  edits('resume <symbols...>', 'resume', 'check again, and catch up once');
  shows('lists', 'lists', 'each list with its schedule and triggers');
  edits('remove-list <name>', 'removeList', 'remove a list with its symbols');
  edits(
    'settings [changes...]',
    'settings',
    'show the limits on model debates, or change them, as in debatesPerDay=3',
  );
  withModelFlags(
    monitors(
      'run',
      'run',
      'monitor until interrupted; a trigger starts a model debate only if you name a model',
    )
      .option('--once', 'check every symbol now, and exit')
      .addOption(new Option('--due', 'check only what is due, and exit; for cron').implies({ once: true })),
  );
  shows('alerts [symbol]', 'alerts', 'the inbox, newest first')
    .option('--unread', 'only the unread ones')
    .option('--limit <n>', 'the most to show (default: 20, or all with --json)', wholeNumber)
    .option('--mark-read', 'mark those that are shown as read');
  shows('status', 'status', 'who monitors, and when the next check is');
}
