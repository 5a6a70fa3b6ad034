import { contractName, type Entry, type Holding } from '../../../shared/portfolio/ledger';

/** What happened, apart from its date and its size. */
export function eventOf(entry: Entry): string {
  // Brokers differ in whether they say that a trade opened a position.
  return entry.type === 'option'
    ? `${entry.action.split('-')[0]} ${contractName(entry)}`
    : `${entry.type} ${entry.symbol}`;
}

/**
 * The same for one trade in any export of its broker, whatever the account is called. Brokers' ids are left out,
 * since older exports lack them and spreadsheets round them. So are seconds and currency signs, which spreadsheets drop.
 */
function describe(item: Entry | Holding): string {
  if (!('type' in item))
    return [item.symbol, item.quantity, item.cost, item.acquired, item.price, item.asOf].join();
  const size =
    'change' in item ? Object.entries(item.change).toSorted().join() : 'quantity' in item && item.quantity;
  return `${item.date} ${item.time?.slice(0, 5)} ${size} ${'amount' in item && item.amount} ${eventOf(item)}`;
}

/** An import asks twice for each row: to find its account, and to find its twin there. */
const identities = new WeakMap<Entry | Holding, string>();

export function identityOf(item: Entry | Holding): string {
  const identity = identities.get(item) ?? describe(item);
  identities.set(item, identity);
  return identity;
}
