import { InvalidArgumentError, Option, type Command } from 'commander';
import { ASSET_FORMATS, DEPTHS, PRESETS, TIMEFRAMES, type FILING_STATUSES } from '../../../shared/choices';
import type { FileHints } from '../../../shared/requests';

interface CommonFlags {
  offline?: boolean;
  json?: boolean;
  jump?: string[];
}

export interface DataFlags extends FileHints {
  prices?: string;
  /** Of a price file, for a command that takes no symbol of its own. */
  symbol?: string;
  news?: string;
  exchange?: string;
  timeframe?: string;
  asOf?: string;
  currency?: string;
}

export interface ModelFlags {
  model?: string;
  provider?: string;
  baseUrl?: string;
  seat?: string[];
  savedModels?: boolean;
  concurrency?: number;
  budget?: string;
  tokenCap?: number;
  fresh?: boolean;
}

export interface DebateFlags {
  format?: string;
  rules?: string;
  rounds?: number;
  turns?: string;
  horizon?: number;
  question?: string;
  depth?: string;
  quick?: boolean;
  devil?: boolean;
  panel?: string;
  samples?: number;
  language?: string;
  capital?: string;
  held?: string;
  estimate?: boolean;
  learning?: boolean;
}

interface HarvestFlags {
  tax?: string;
  income?: string;
  filingStatus?: (typeof FILING_STATUSES)[number];
  magi?: string;
  gains?: string;
  shortGains?: string;
  longGains?: string;
  carried?: string;
  carriedShort?: string;
  carriedLong?: string;
  account?: string;
  only?: string;
  with?: string;
  restricted?: string;
  constraints?: string;
  weights?: string;
  whatIf?: string;
  audit?: string;
  orders?: string;
}

export type Flags = CommonFlags &
  DataFlags &
  ModelFlags &
  DebateFlags &
  HarvestFlags & { port?: number; as?: string };

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function formatOption(): Option {
  const about = 'the kind of debate (default: bull-bear for crypto, war-room for the rest)';
  return new Option('--format <format>', about).choices(ASSET_FORMATS);
}

export function rulesOption(): Option {
  const about = 'how readings become a verdict and a plan (default: from Settings)';
  return new Option('--rules <preset>', about).choices(PRESETS);
}

export function timeframeOption(): Option {
  const about = "the length of a bar (default: 1d, or the file's)";
  return new Option('--timeframe <length>', about).choices(TIMEFRAMES);
}

export function turnsOption(about: string): Option {
  return new Option('--turns <turns>', about).choices(['simultaneous', 'sequential']);
}

export function withFileFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--date-order <order>', "settle a file's ambiguous dates").choices(['dmy', 'mdy', 'ymd']),
    )
    .addOption(
      new Option('--decimal <mark>', "settle a file's ambiguous numbers").choices(['point', 'comma']),
    );
}

export function withDataFlags(command: Command): Command {
  command
    .optionsGroup('Data:')
    .option('--prices <file>', 'read prices from a file instead of a market')
    .option('--news <file>', 'read headlines from a file (date, source, headline) instead of the feeds')
    .option('--exchange <id>', 'a ccxt exchange, such as kraken (default: the first that answers)')
    .addOption(timeframeOption())
    .option('--as-of <date>', 'know nothing after the end of this day, YYYY-MM-DD in UTC');
  return withFileFlags(command).option('--currency <code>', "the currency of a file's prices");
}

export function withVoiceFlags(command: Command): Command {
  return command
    .optionsGroup('Models:')
    .option('--model <name>', 'the model for every seat (default: rules)')
    .option(
      '--provider <id>',
      'openai, groq, openrouter, deepseek, gemini, anthropic, ollama, lmstudio or llamacpp',
    )
    .option('--base-url <url>', 'any OpenAI-compatible address')
    .option('--seat <seat=[provider:]model>', 'another voice for one seat; repeatable', repeated)
    .addOption(
      new Option('--saved-models', "use the models chosen in the app's Settings").conflicts([
        'model',
        'provider',
        'baseUrl',
        'seat',
      ]),
    );
}

export function withModelFlags(command: Command): Command {
  return withVoiceFlags(command)
    .option('--concurrency <n>', 'calls at once to one server', wholeNumber)
    .option('--budget <usd>', 'the most that this debate may cost')
    .option('--token-cap <n>', "the most tokens, where the model's price is unknown", wholeNumber);
}

export function withDebateFlags(command: Command): Command {
  return withModelFlags(command)
    .option('--fresh', 'ask the model again instead of reusing stored replies')
    .option('--language <name>', 'the language that models debate in')
    .option('--samples <n>', 'repeat the debate and show how often the verdict holds', wholeNumber)
    .option('--estimate', 'print the calls, cost and minutes, and do not debate')
    .optionsGroup('Debate:')
    .option('--question <text>', 'what you want to know, such as "Should I trim before earnings?"')
    .addOption(
      new Option('--depth <depth>', 'deep has researchers use tools first (default: standard)').choices(
        DEPTHS,
      ),
    )
    .addOption(formatOption())
    .addOption(rulesOption())
    .option(
      '--rounds <n>',
      'the most rounds (default: 4, or 3 if deep; a war room has at most 2)',
      wholeNumber,
    )
    .addOption(turnsOption('sequential has the bear answer within the round'))
    .option('--devil', "a devil's advocate argues against the outcome, and the others answer")
    .option('--panel <name-or-file>', 'a war room of your own roles: a saved panel, or a roles file')
    .option('--quick', '--depth quick: one round, with rule agents on the jury and in the chair')
    .option(
      '--horizon <days>',
      'how long the call is for (default: 7 for crypto, 30 for stocks)',
      wholeNumber,
    )
    .option('--no-learning', 'leave your track record out: no learned weights, lessons or Kelly size')
    .option('--capital <amount>', 'your capital, for a size in money (default: from Settings)')
    .option(
      '--held <amount>',
      'the value that you already hold of this asset (default: from your portfolio)',
    );
}

/** Parses a flag that may be given several times. */
export const repeated = (value: string, values: string[] = []): string[] => [...values, value];
