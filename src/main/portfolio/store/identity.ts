import type { Entry } from '../../../shared/portfolio/ledger';

/**
 * The same for one trade in any export of its broker, whatever the account is called. Brokers' ids are left out,
 * since older exports lack them and spreadsheets round them. So are seconds, which spreadsheets drop.
 */
export function identityOf(entry: Entry): string {
  const size =
    'change' in entry
      ? Object.entries(entry.change).toSorted().join()
      : 'quantity' in entry && entry.quantity;
  const money = 'amount' in entry ? `${entry.amount} ${entry.currency}` : '';
  return `${entry.date} ${entry.time?.slice(0, 5)} ${entry.type} ${size} ${money} ${entry.symbol}`;
}
