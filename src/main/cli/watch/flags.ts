import type { Command } from 'commander';
import { repeated } from '../flags';
import type { Invocation } from '../invocation';

export interface SetupFlags {
  at?: string;
  zone?: string;
  above?: string[];
  below?: string[];
  trigger?: string[];
  reset?: boolean;
}

export interface WatchFlags extends SetupFlags {
  list?: string;
  from?: string;
  once?: boolean;
  due?: boolean;
  unread?: boolean;
  markRead?: boolean;
  limit?: number;
}

export type WatchInvocation = Invocation<WatchFlags>;

export function withSetupFlags(command: Command): Command {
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
