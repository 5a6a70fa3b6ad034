import type { Action } from '../../../shared/debate/statement';
import type { Regime } from '../../../shared/dossier/dossier';
import type { Candle, Instrument, Quote } from '../../../shared/market';
import type { Parts } from '../../../shared/message-parts';
import type { FileHints } from '../../../shared/requests';
import type { Timeframe } from '../../../shared/timeframe';
import type { EntrySetup, Schedule } from '../../../shared/watch/lists';
import type { TriggerKind, Triggers } from '../../../shared/watch/triggers';
import type { WatchEntry, WatchList } from '../../../shared/watch/views';
import type { Hours } from '../../platform/market-calendar';
import { YAHOO } from '../../sources/markets/spelling';
import type { ChosenPlan } from './triggers/chosen-plan';
import type { LastClose, Memory, WatchedPlan } from './triggers/trigger';

export interface WatchedFile extends FileHints {
  /** Absolute. */
  path: string;
  currency?: string | undefined;
}

/** What the last good check saw. */
export interface Seen {
  /** When the check began to read. */
  atMs: number;
  last: LastClose;
  /** The rest of that bar, to tell whether a file's last row has been rewritten. */
  lastBar?: Pick<Candle, 'high' | 'low' | 'volume'>;
  /** The last 30 closes, oldest first. */
  closes: number[];
  source: string;
  regime: Regime | null;
  ruleAction: Action | null;
  plans: WatchedPlan[];
  /**
   * The time of the last close when a live price raised an alert. If that alert's plan starts from the close, as
   * the textbook's does, the price has already left it behind, so its stop and target are not watched.
   */
  outrunClose: number | null;
  memory: Partial<Record<TriggerKind, Memory>>;
  /** The last check of a price file that has since become shorter. */
  longer?: Seen | undefined;
}

/** A run of failures with no success between them. */
export interface Failures {
  count: number;
  sinceMs: number;
  message: string;
  parts?: Parts;
  /** The prices came, but with a jump that can't be believed yet. */
  isDoubt?: boolean;
}

/** A symbol on a list, as it is stored. */
export interface Entry {
  id: number;
  listId: number;
  instrument: Instrument;
  timeframe: Timeframe;
  /** A ccxt id, or `yahoo`. Null for a file, and for a pair that no exchange has yet answered for. */
  exchange: string | null;
  file: WatchedFile | null;
  /** The file's size and time when it was last read. */
  fileStamp: string | null;
  /** Null for a market that never closes, and while they are unknown. */
  hours: Hours | null;
  setup: EntrySetup;
  levelsSetAt: number;
  plan?: ChosenPlan | undefined;
  dueAt: number | null;
  /** How many checks have looked in vain for a bar that was due. */
  lateChecks: number;
  /** Null until the baseline is set. */
  seen: Seen | null;
  quote: Quote | null;
  /** Why its bars could not be checked. */
  trouble: Failures | null;
  /** Why its live price could not be had. The cache may hold every closed bar, so this alone may tell of an outage. */
  quoteTrouble?: Failures | undefined;
  /** When an alert last said that it was not being checked. */
  outageToldAt?: number;
  /** Identifies the last doubtful price jump that raised an alert, so that it raises no second one. */
  doubtTold?: string;
  paused: WatchEntry['paused'];
}

export function scheduleOf({ setup }: Entry, list: WatchList): Schedule {
  return setup.schedule ?? list.schedule;
}

export function triggersOf({ setup }: Entry, list: WatchList): Triggers {
  return { ...list.triggers, ...setup.triggers } as Triggers;
}

/** Entries with the same source fail together in an outage. */
export function sourceOf({ file, exchange }: Entry): string {
  return file ? 'file' : (exchange ?? 'any exchange');
}

export const isOnYahoo = ({ exchange }: Pick<Entry, 'exchange'>): boolean => exchange === YAHOO;
