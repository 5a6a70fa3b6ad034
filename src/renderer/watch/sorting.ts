import type { Action } from '../../shared/debate/statement';
import type { WatchEntry } from '../../shared/watch/views';
import { hasWords } from '../ui/word-filter';

const REGIME_RANKS = { bear: 0, sideways: 1, bull: 2 };
const ACTION_RANKS = { SELL: 0, HOLD: 1, BUY: 2 };

/** The one in the row: the last debate's, or else the rule check's. */
const verdictOf = ({ lastVerdict, ruleAction }: WatchEntry): Action | null =>
  lastVerdict?.action ?? ruleAction;

/** A verdict alone finds only that verdict, and not Best Buy or a holding company. */
export function matches(entry: WatchEntry, filter: string): boolean {
  const { symbol, name, timeframe, regime, lastVerdict, ruleAction, checkedAt, problem, paused } = entry;
  const word = filter.trim().toUpperCase();
  if (Object.hasOwn(ACTION_RANKS, word)) return word === verdictOf(entry) || word === symbol;
  const marks = [
    !lastVerdict && ruleAction && 'rule check',
    !checkedAt && 'unchecked',
    problem && 'failed',
    paused && 'paused',
  ];
  return hasWords(
    [symbol, name, timeframe, regime?.name, verdictOf(entry), ...marks].filter(Boolean).join(' '),
    filter,
  );
}

const KEYS = {
  symbol: ({ symbol }) => symbol,
  price: ({ price }) => price?.price,
  age: ({ price }) => price && -Date.parse(price.at),
  change: ({ changePercent }) => changePercent,
  regime: ({ regime }) => regime && REGIME_RANKS[regime.name],
  verdict: (entry) => {
    const action = verdictOf(entry);
    return action && ACTION_RANKS[action];
  },
  changed: ({ changed }) => changed?.at,
  next: ({ nextCheckAt }) => nextCheckAt,
} satisfies Record<string, (entry: WatchEntry) => string | number | null | undefined>;

export interface Sort {
  by: keyof typeof KEYS;
  order: 'ascending' | 'descending';
}

/** A second click turns the order round. The first puts the largest or newest on top, but A before Z. */
export function sortAfterClick(sort: Sort, by: Sort['by']): Sort {
  const ascending = sort.by === by ? sort.order === 'descending' : by === 'symbol' || by === 'next';
  return { by, order: ascending ? 'ascending' : 'descending' };
}

/** What is missing comes last in either order. */
export function sorted(entries: readonly WatchEntry[], { by, order }: Sort): WatchEntry[] {
  const direction = order === 'ascending' ? 1 : -1;
  return entries.toSorted((first, second) => {
    const [a, b] = [KEYS[by](first) ?? null, KEYS[by](second) ?? null];
    if (a === b) return first.symbol.localeCompare(second.symbol);
    if (a === null || b === null) return a === null ? 1 : -1;
    return a < b ? -direction : direction;
  });
}
