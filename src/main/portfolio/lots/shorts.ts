import type { Decimal } from '../../../shared/decimal';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import { addDays } from '../../platform/days';
import { portion } from '../tax/money';
import type { Journal } from './journal';
import { quantityOf } from './lot';
import { close, isOpen, take, takeAll } from './positions';
import { canShort, type Step } from './steps';

/** One who sells to harvest a loss buys back on day 31, so a longer gap looks like a history that starts too late. */
const ROUND_TRIP_DAYS = 30;
/** Bounds the search, since every sale of an incomplete history starts one. */
const MOST_STEPS_AHEAD = 50;

const isCover = (step: Step): boolean => step.type === 'buy' && step.position === 'short';

/** How the trades that follow end a short of this size: by a cover that the broker marks, or by plain purchases of just as many. */
function endOfShort(
  journal: Journal,
  entry: EntryOf<'sell'>,
  shares: Decimal,
): 'cover' | 'round-trip' | null {
  const lastDay = addDays(entry.date, ROUND_TRIP_DAYS);
  let short = shares;
  for (const step of journal.following(entry, MOST_STEPS_AHEAD)) {
    if (isCover(step)) return 'cover';
    if (step.type === 'sell' && !step.position) short = short.plus(step.quantity);
    else if (step.type === 'buy' && step.how === 'purchase' && !step.position && step.date <= lastDay)
      short = short.minus(step.quantity);
    else return null;
    if (short.lte(0)) return short.isZero() ? 'round-trip' : null;
  }
  return null;
}

/**
 * Whether shares that are sold and not held are a short, and not a purchase that is missing. A round trip that no broker
 * marks is taken for one, and the user is asked, because its purchase may have been a holding.
 */
export function isShortSale(journal: Journal, entry: EntryOf<'sell'>, shares: Decimal): boolean {
  if (entry.position === 'long' || !canShort(journal.rules, journal.account(entry.account))) return false;
  if (entry.position === 'short' || isOpen(journal.position(entry, true), entry.account)) return true;
  if (entry.asset !== 'share' || journal.problems.has('no-purchase', entry)) return false;
  const end = endOfShort(journal, entry, shares);
  if (end !== 'round-trip' || !shares.eq(entry.quantity)) return end === 'cover';
  journal.problems.add('assumed-short', entry);
  return true;
}

/** Closes what the purchase covers, and returns how many of its shares that took. */
export function cover(
  journal: Journal,
  entry: EntryOf<'buy'>,
  shares: Decimal,
  paid: Decimal | null,
): Decimal | null {
  if (entry.position === 'long' || !canShort(journal.rules, journal.account(entry.account))) return null;
  const position = journal.position(entry, true);
  if (!entry.position) {
    if (entry.how !== 'purchase' || !isOpen(position, entry.account)) return null;
    // Without times, a day's purchases come before its marked covers, and must leave the short to them.
    const isLeft = (step: Step): boolean => isCover(step) && step.date === entry.date && !step.time;
    if (journal.following(entry, MOST_STEPS_AHEAD).some(isLeft)) return null;
  }
  const lots = entry.position ? takeAll(journal, position, entry, shares) : take(position, entry, shares);
  const covered = quantityOf(lots);
  close(journal, position, entry, lots, paid && portion(paid, covered, shares));
  return covered;
}
