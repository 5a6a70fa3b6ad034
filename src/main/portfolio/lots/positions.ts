import { sumKnown, ZERO, type Decimal } from '../../../shared/decimal';
import type { OpenPosition, Sale } from '../../../shared/portfolio/book';
import { contractName, type Entry } from '../../../shared/portfolio/ledger';
import { addDays, yearOf } from '../../platform/days';
import { tradingDay } from '../../platform/holidays';
import type { Rules } from '../tax/rules';
import { type Part, partOf, treatmentOf } from './disposal';
import type { Journal, Position } from './journal';
import { compareText, type Lot, quantityOf, shareOut } from './lot';

// Short shares and options have lots, an order of matching and wash sales just as shares do, in a `Security` of their own.

const ONE_DAY_SETTLEMENT_FROM = '2024-05-28';

export function isOpen({ security }: Position, account: string): boolean {
  return security.byAccount.get(account)?.isEmpty() === false;
}

export function isOnIndex({ rules }: Journal, { contract }: Position): boolean {
  return contract !== null && rules.options?.indexes.has(contract.symbol) === true;
}

/** `amount` is what was paid for a long position, or received for a short one. */
export function open(
  journal: Journal,
  position: Position,
  entry: Entry,
  shares: Decimal,
  amount: Decimal | null,
): void {
  const { key, security, contract, isShort, symbol } = position;
  const lot = journal.newLot({ ...entry, symbol: key }, shares, isShort ? ZERO : amount, entry.date);
  if (isShort) lot.received = amount;
  security.settle();
  security.washSales?.bought(lot);
  // An option to buy the shares replaces them (section 1091(a)).
  if (contract?.right === 'call' && !isShort) journal.security(symbol).washSales?.bought(lot);
  security.addLot(lot);
}

/** Up to this many shares' worth, which leave the position. */
export function take({ security }: Position, { account, date }: Entry, shares: Decimal): Lot[] {
  security.settle({ type: 'sell', date });
  return security.lotsIn(account).take(shares);
}

/** Like `take`, with a lot of unknown cost for any that were never opened. */
export function takeAll(journal: Journal, position: Position, entry: Entry, shares: Decimal): Lot[] {
  const lots = take(position, entry, shares);
  const missing = shares.minus(quantityOf(lots));
  if (missing.isZero()) return lots;
  journal.problems.add('no-opening', entry);
  return [...lots, journal.newLot({ ...entry, symbol: position.key }, missing, null, null)];
}

function kindOf(journal: Journal, position: Position): Sale['kind'] {
  if (!position.contract) return 'short';
  if (isOnIndex(journal, position)) return 'index-option';
  return position.isShort ? 'written-option' : 'option';
}

/** In the US a short's loss arises only when the cover settles, which may be in the next year (Rev. Rul. 2002-44). */
function dayOfLoss(rules: Rules, covered: string): string {
  const next = (day: string): string => tradingDay(rules, addDays(day, 1), 1);
  const settled = covered < ONE_DAY_SETTLEMENT_FROM ? next(next(covered)) : next(covered);
  return yearOf(settled) > yearOf(covered) ? settled : covered;
}

/** Realises the gain on lots that `take` gave. `amount` is what was received for a long position, or paid for a short one. */
export function close(
  journal: Journal,
  position: Position,
  entry: Entry,
  lots: Lot[],
  amount: Decimal | null,
): void {
  const { rules } = journal;
  const { contract, isShort, multiplier, security } = position;
  const { name, owner, kind: accountKind } = journal.account(entry.account);
  if (lots.length === 0 || accountKind === 'sheltered' || (contract && !rules.options)) return;
  const kind = kindOf(journal, position);

  const dated = shareOut(amount ?? ZERO, lots).map(([lot, share]): { date: string; part: Part } => {
    const quantity = lot.quantity.div(multiplier);
    // What closes a short is bought that day, so the gain is short-term however long the short was open.
    const part = isShort
      ? partOf(
          { quantity, acquired: entry.date },
          lot.received,
          sumKnown([amount && share, lot.cost]),
          rules.longTermFrom ? 'short' : 'any',
        )
      : partOf(
          { quantity, acquired: lot.acquired },
          amount && share,
          lot.cost,
          treatmentOf(rules, lot, entry.date),
        );
    if (kind !== 'index-option' && (!part.gain || part.gain.lt(0)))
      security.lost({
        date: entry.date,
        part,
        lot,
        quantity: lot.quantity,
        amount: part.gain && part.gain.neg(),
      });
    if (rules.shorts === 'opened') return { date: lot.acquired ?? entry.date, part };
    const isDeferred =
      kind === 'short' && entry.asset === 'share' && part.treatment === 'short' && part.gain?.lt(0);
    return { date: isDeferred ? dayOfLoss(rules, entry.date) : entry.date, part };
  });
  for (const [date, ofDay] of Map.groupBy(dated, (one) => one.date)) {
    const parts = ofDay.map(({ part }) => part);
    journal.disposals.push({
      kind,
      date,
      symbol: contract ? contractName(contract) : entry.symbol,
      account: name,
      owner,
      asset: entry.asset,
      quantity: quantityOf(parts),
      proceeds: sumKnown(parts.map(({ proceeds }) => proceeds)),
      parts,
    });
  }
}

export function openPositions({ positions }: Journal): OpenPosition[] {
  return [...positions.values()]
    .sort((a, b) => compareText(a.key, b.key))
    .flatMap(({ symbol, contract, isShort, multiplier, security }) =>
      [...security.byAccount].flatMap(([account, accountLots]) => {
        const size = quantityOf(accountLots.open()).div(multiplier);
        const quantity = (isShort ? size.neg() : size).toFixed();
        return size.isZero()
          ? []
          : { symbol, contract: contract && contractName(contract), account, quantity };
      }),
    );
}
