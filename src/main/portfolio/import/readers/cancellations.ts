import { Decimal, ZERO, type DecimalValue } from '../../../../shared/decimal';
import { contractName, type Contract, type Entry } from '../../../../shared/portfolio/ledger';
import type { Collector } from '../record/collector';
import type { Source } from '../record/source';
import type { Place } from '../record/trades';

/** A row by which the broker takes back an earlier trade. */
export interface Cancellation {
  source: Source;
  place: Place;
  contract: Contract | null;
  /** The side of the trade that it takes back. */
  side: 'buy' | 'sell';
  quantity: Decimal;
  /** What that trade came to. */
  amount: Decimal | null;
}

const keyOf = (account: string, what: string, side: string, quantity: DecimalValue): string =>
  [account, what, side, new Decimal(quantity).abs().toFixed()].join('\n');

function keyOfEntry(entry: Entry): string {
  if (entry.type === 'buy' || entry.type === 'sell')
    return keyOf(entry.account, entry.symbol, entry.type, entry.quantity);
  if (entry.type !== 'option') return '';
  return keyOf(entry.account, contractName(entry), entry.action.split('-')[0] ?? '', entry.quantity);
}

/** A cancellation may keep the trade's fee, give it back or leave it out. */
function gapBetween(entry: Entry, { amount }: Cancellation): number | null {
  if (!amount || !('amount' in entry) || entry.amount === null) return null;
  const gap = amount.minus(entry.amount).abs();
  const fee = 'fee' in entry && entry.fee ? new Decimal(entry.fee) : ZERO;
  return gap.lte(fee.times(2).plus('0.02')) ? gap.toNumber() : null;
}

/** Leaves out each cancellation with the latest trade before it that has its size and amount. */
export function applyCancellations(out: Collector, cancellations: readonly Cancellation[]): void {
  if (cancellations.length === 0) return;
  const trades = Map.groupBy(out.entries, ({ entry }) => keyOfEntry(entry));
  for (const cancellation of cancellations) {
    const { source, place, contract, side, quantity } = cancellation;
    const key = keyOf(place.account, contract ? contractName(contract) : place.symbol, side, quantity);
    const [match] = (trades.get(key) ?? [])
      .filter((read) => out.entries.has(read) && read.entry.date <= place.date)
      .flatMap((read) => {
        const gap = gapBetween(read.entry, cancellation);
        return gap === null ? [] : { read, gap };
      })
      .sort((a, b) => a.gap - b.gap || b.read.entry.date.localeCompare(a.read.entry.date));
    if (match) out.withdraw(match.read, source);
    else {
      const trade = side === 'buy' ? 'purchase' : 'sale';
      out.skip(
        source,
        'to-mend',
        `It cancels a ${trade} that is not in this file: delete that ${trade}.`,
        place,
      );
    }
  }
}
