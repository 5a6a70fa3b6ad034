import { InvalidArgumentError, type Command } from 'commander';
import type { Switch } from '../../../../shared/backtest/switches';
import { SWITCHES } from '../../../../shared/choices';
import {
  formatOption,
  rulesOption,
  timeframeOption,
  wholeNumber,
  withFileFlags,
  withVoiceFlags,
  type Flags,
} from '../flags';

export type BacktestFlags = Omit<Flags, 'news'> & {
  news?: string[];
  off?: Switch[];
  learning?: boolean;
  workers?: number;
  /** A path, or true to list them. */
  decisions?: string | true;
  force?: boolean;
  fills?: boolean;
};

function switches(text: string, earlier: Switch[] = []): Switch[] {
  const names = text.split(',').map((name) => SWITCHES.find((known) => known === name.trim()));
  if (!names.every((name) => name !== undefined))
    throw new InvalidArgumentError(`Choose from ${SWITCHES.join(', ')}.`);
  return [...earlier, ...names];
}

function basisPoints(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number; 10 basis points are 0.1%.');
  return Number(text);
}

export function withReportFlags(command: Command): Command {
  return command
    .option('--decisions [file]', 'write a line of JSON for each decision; with no file, list them')
    .option('--force', 'replace that file if it exists')
    .option('--fills', 'list every fill too, and what was held at the end');
}

export function withLimitFlags(command: Command): Command {
  return withReportFlags(command.optionsGroup('Running:'))
    .option('--workers <n>', 'worker threads (default: one for each core, up to 4)', wholeNumber)
    .option('--budget <usd>', 'the most that the whole backtest may cost')
    .option(
      '--token-cap <n>',
      "the most tokens in one debate, where the model's price is unknown",
      wholeNumber,
    )
    .option('--concurrency <n>', 'calls at once to one server', wholeNumber);
}

export function withBacktestFlags(command: Command): Command {
  command
    .optionsGroup('Data:')
    .option('--from <date>', 'the first day to decide on, YYYY-MM-DD; earlier bars still serve as history')
    .option('--to <date>', 'know nothing after the end of this day')
    .option('--news <files...>', 'headline files, each named for its asset')
    .option('--exchange <id>', 'a ccxt exchange, for symbols')
    .addOption(timeframeOption());
  withFileFlags(command)
    .optionsGroup('Decisions:')
    .option(
      '--every <bars>',
      "bars between decisions (default: 1; with a model, a horizon's worth)",
      wholeNumber,
    )
    .addOption(formatOption())
    .addOption(rulesOption())
    .option('--horizon <days>', 'how long a call is for (default: 7 for crypto, 30 for stocks)', wholeNumber)
    .option('--rounds <n>', 'the most rounds of a debate', wholeNumber)
    .option('--off <parts>', `turn off any of ${SWITCHES.join(',')}`, switches)
    .option('--no-learning', 'the same as --off learning')
    .option('--blind', 'hide the name, dates and headlines, and rebase prices to 100')
    .optionsGroup('Trading:')
    .option('--capital <amount>', 'shared equally among the assets (default: 100000)')
    .option('--fee-bps <n>', 'the fee on each fill, in basis points (default: 10)', basisPoints)
    .option('--slippage-bps <n>', 'the slippage on each fill (default: 5)', basisPoints)
    .option('--shorts', 'let SELL open a short');
  withVoiceFlags(command)
    .option('--quick', 'one round, with rule agents on the jury and in the chair')
    .option('--plain-call', 'also ask the model once with no debate, as a baseline')
    .option('--fresh', 'ask the model again instead of reusing stored replies');
  return withLimitFlags(command).option('--estimate', 'print the decisions and their cost, and do not run');
}
