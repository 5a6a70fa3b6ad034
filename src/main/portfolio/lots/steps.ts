import { Decimal } from '../../../shared/decimal';
import type { Account, Entry, EntryOf, OptionAction } from '../../../shared/portfolio/ledger';
import { daysBetween } from '../../platform/days';
import type { Rules } from '../tax/rules';
import { compareText } from './lot';

/** Both halves of a transfer between the user's accounts, on the earlier of their days. */
export interface Transfer {
  type: 'transfer';
  date: string;
  time?: string;
  symbol: string;
  from: EntryOf<'transfer-out'>;
  to: EntryOf<'transfer-in'>;
}

export type Step = Entry | Transfer;

const TRANSFER_DAYS = 14;
/** A coin's network fee is taken on the way. */
const LEAST_ARRIVING = '0.95';
/** Bounds the search among transfers that have no exact partner. */
const NEAR_MISSES = 50;

/** Within a day that has no times, shares arrive before they leave, and a position is opened before it is closed. */
const RANKS = {
  split: 0,
  bonus: 1,
  exchange: 2,
  'spin-off': 3,
  'return-of-capital': 4,
  option: 5,
  buy: 6,
  'transfer-in': 7,
  transfer: 8,
  sell: 9,
  short: 10,
  closing: 11,
  'transfer-out': 12,
  'cash-in-lieu': 13,
};

const CLOSE = '16:00';

const MAY_OPEN = new Set<OptionAction>(['buy-to-open', 'sell-to-open', 'buy', 'sell']);

function pairTransfers(entries: Entry[], accountOf: (name: string) => Account): Transfer[] {
  const transfers: Transfer[] = [];
  const paired = new Set<Entry>();
  const halves = entries
    .filter((entry) => entry.type === 'transfer-in' || entry.type === 'transfer-out')
    .sort((a, b) => compareText(a.date, b.date));

  function pair(keyOf: (half: (typeof halves)[number]) => string, inOneAccount = false): void {
    // Shares that enter or leave a sheltered account do not keep their cost, so kinds never mix.
    const unpaired = halves.filter((half) => !paired.has(half));
    for (const group of Map.groupBy(
      unpaired,
      (half) => `${accountOf(half.account).kind} ${keyOf(half)}`,
    ).values()) {
      const outs = group.filter((half) => half.type === 'transfer-out');
      let start = 0;
      for (const to of group.filter((half) => half.type === 'transfer-in')) {
        const isSpent = (out?: Entry): boolean =>
          out !== undefined && (paired.has(out) || daysBetween(out.date, to.date) > TRANSFER_DAYS);
        while (isSpent(outs[start])) start += 1;
        const from = outs
          .slice(start, start + NEAR_MISSES)
          .find((out) => !paired.has(out) && (out.account === to.account) === inOneAccount && fits(out, to));
        if (!from) continue;
        paired.add(from).add(to);
        const { date, time } = from.date <= to.date ? from : to;
        transfers.push({ type: 'transfer', date, time, symbol: to.symbol, from, to });
      }
    }
  }

  pair((half) => `${half.symbol} ${new Decimal(half.quantity).toFixed()}`);
  pair((half) => half.symbol);
  // A journal moves shares between the cash and margin sides of one account. An arrival with a cost of its own is none.
  pair(
    (half) =>
      JSON.stringify([
        half.symbol,
        half.account,
        new Decimal(half.quantity),
        'cost' in half ? half.cost : null,
      ]),
    true,
  );
  return transfers;
}

function fits(from: EntryOf<'transfer-out'>, to: EntryOf<'transfer-in'>): boolean {
  if (daysBetween(to.date, from.date) > TRANSFER_DAYS) return false;
  const sent = new Decimal(from.quantity);
  return sent.gte(to.quantity) && sent.times(to.asset === 'crypto' ? LEAST_ARRIVING : 1).lte(to.quantity);
}

/** A reverse split may come as two rows, all the old shares out and the new ones in. The holding must not touch zero between them. */
function removesShares(step: Step): number {
  return Number('change' in step && 'added' in step.change && step.change.added.startsWith('-'));
}

export function canShort(rules: Rules, { kind }: Account): boolean {
  return rules.shorts !== undefined && kind === 'taxable';
}

/** The entries in the order in which they happened. Where the law goes by the day, times are ignored. */
export function stepsOf(entries: Entry[], accountOf: (name: string) => Account, rules: Rules): Step[] {
  const real = entries.filter((entry) => !('quantity' in entry) || /[1-9]/.test(entry.quantity));
  const transfers = pairTransfers(real, accountOf);
  const paired = new Set<Step>(transfers.flatMap(({ from, to }) => [from, to]));
  // A split that is booked after the close follows that day's trades under any law.
  const dayOf = ({ date, symbol }: Step): string => `${date} ${symbol}`;
  const lateDays = new Set(
    real.filter(({ type, time = '' }) => RANKS[type] <= RANKS['spin-off'] && time >= CLOSE).map(dayOf),
  );
  const isTimed = (step: Step): boolean =>
    rules.matching === 'choice' || (lateDays.size > 0 && lateDays.has(dayOf(step)));
  const rankOf = (step: Step): number => {
    if (step.type === 'option' && !MAY_OPEN.has(step.action)) return RANKS.closing;
    if (!('position' in step) || step.position !== 'short' || !canShort(rules, accountOf(step.account)))
      return RANKS[step.type];
    return step.type === 'sell' ? RANKS.short : RANKS.closing;
  };
  return [...real.filter((entry) => !paired.has(entry)), ...transfers]
    .map((step) => {
      const rank = rankOf(step);
      const time = (isTimed(step) && step.time) || (rank < RANKS.transfer ? '' : '24');
      return { step, time, rank };
    })
    .sort(
      (a, b) =>
        compareText(a.step.date, b.step.date) ||
        compareText(a.time, b.time) ||
        a.rank - b.rank ||
        removesShares(a.step) - removesShares(b.step),
    )
    .map(({ step }) => step);
}
