// The lists that the command line's flags offer. They stand apart from their schemas, and this file imports
// nothing, so that `rostrum --help` need not load zod.

export const ASSET_FORMATS = ['bull-bear', 'war-room'] as const;
export const LIBRARY_FORMATS = [...ASSET_FORMATS, 'harvest'] as const;

export const PRESETS = ['default', 'textbook'] as const;

export const TIMEFRAMES = [
  '1m',
  '3m',
  '5m',
  '15m',
  '30m',
  '1h',
  '2h',
  '4h',
  '6h',
  '8h',
  '12h',
  '1d',
  '1w',
  '1mo',
] as const;

export const OUTCOMES = ['right', 'wrong', 'hold', 'pending'] as const;

/** Which new verdicts the paper account follows without being asked. */
export const AUTO_FOLLOW = ['none', 'watchlist', 'all'] as const;

export const SPLIT_ANSWERS = ['split', 'bonus', 'neither'] as const;

export const REMOTE_CHANNELS = ['discord', 'slack', 'ntfy', 'telegram', 'webhook'] as const;
export const CHANNELS = ['system', ...REMOTE_CHANNELS] as const;

export const SWITCHES = ['regime', 'learning', 'rounds', 'constitution'] as const;

export const EXPORT_FORMATS = ['json', 'md', 'html', 'csv'] as const;

export const FILING_STATUSES = ['single', 'joint', 'separate', 'head-of-household'] as const;

/** `buy` and `sell` are for a broker that does not say whether a trade opened a position or closed one. */
export const OPTION_ACTIONS = [
  'buy-to-open',
  'sell-to-close',
  'sell-to-open',
  'buy-to-close',
  'buy',
  'sell',
  'expired',
  'assigned',
  'exercised',
] as const;

export const DEPTHS = ['quick', 'standard', 'deep'] as const;
