import { sumKnown, type Decimal } from '../../../shared/decimal';
import type { OpenPosition, Problem, Sale } from '../../../shared/portfolio/book';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { portion } from '../tax/money';
import type { Rules } from '../tax/rules';
import { toSale } from './disposal';
import { Journal } from './journal';
import { compareText, type Lot, quantityOf } from './lot';
import { exchange, transfer, transferIn, transferOut } from './moves';
import { closeLapsed, latestCalls, option, pairDeliveries } from './options';
import { cashInLieu, returnOfCapital } from './payments';
import type { Pool } from './pools';
import { openPositions } from './positions';
import { findMissingSpinOffs, spinOff } from './spin-offs';
import { findMissingSplits, split } from './splits';
import type { Step } from './steps';
import { buy, sell } from './trades';

/** One account's shares of one symbol. */
export interface Held extends Pick<Lot, 'symbol' | 'account' | 'asset'> {
  quantity: Decimal;
  cost: Decimal | null;
  /** Oldest first. Their own costs mean nothing where shares are pooled. */
  lots: Lot[];
  /** The last day on which any account bought a call on them that is still open, and could replace them. */
  callBoughtOn: string | null;
}

export interface Replay {
  rules: Rules;
  currency: string | null;
  /** By symbol. */
  held: Held[];
  pools: Pool[];
  sales: Sale[];
  open: OpenPosition[];
  problems: Problem[];
}

function apply(journal: Journal, step: Step): void {
  switch (step.type) {
    case 'buy':
      return buy(journal, step);
    case 'sell':
      return sell(journal, step);
    case 'split':
    case 'bonus':
      return split(journal, step);
    case 'transfer':
      return transfer(journal, step);
    case 'transfer-in':
      return transferIn(journal, step);
    case 'transfer-out':
      return transferOut(journal, step);
    case 'exchange':
      return exchange(journal, step);
    case 'spin-off':
      return spinOff(journal, step);
    case 'return-of-capital':
      return returnOfCapital(journal, step);
    case 'cash-in-lieu':
      return cashInLieu(journal, step);
    case 'option':
      return option(journal, step);
  }
}

function heldIn({ pools }: Journal, lots: Lot[], calls: Map<string, string>): Held[] {
  if (!lots[0]) return [];
  const { symbol, account, asset } = lots[0];
  const quantity = quantityOf(lots);
  const pool = account.kind === 'taxable' ? pools?.find(symbol, account.owner) : undefined;
  const pooledCost =
    pool?.amount && pool.quantity.gte(quantity) ? portion(pool.amount, quantity, pool.quantity) : null;
  return [
    {
      symbol,
      account,
      asset,
      quantity,
      lots,
      callBoughtOn: calls.get(symbol) ?? null,
      cost: pool ? pooledCost : sumKnown(lots.map((lot) => lot.cost)),
    },
  ];
}

/** Runs the entries from the first to the last. Costs are not yet rounded. */
export function replay(entries: Entry[], accounts: Account[], profile: TaxProfile): Replay {
  const journal = new Journal(entries, accounts, profile);
  const { rules, currency, securities, pools } = journal;
  pairDeliveries(journal);
  for (const step of journal.steps) {
    journal.security(step.symbol).settle(step);
    apply(journal, step);
  }
  for (const security of securities.values()) security.settle();
  closeLapsed(journal);
  for (const { security } of journal.positions.values()) security.settle();
  findMissingSplits(journal);
  findMissingSpinOffs(journal);
  const pooled = pools?.close() ?? [];
  const sales = [...pooled, ...journal.disposals].sort((a, b) => compareText(a.date, b.date)).map(toSale);
  const calls = latestCalls(journal);
  const held = [...securities]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, { byAccount }]) =>
      [...byAccount.values()].flatMap((accountLots) => heldIn(journal, accountLots.open(), calls)),
    );
  // What is unknown of an option matters only where its gain is counted.
  const problems = journal.problems
    .list()
    .filter(
      ({ contract, account }) => !contract || (rules.options && journal.account(account).kind === 'taxable'),
    );
  return { rules, currency, held, pools: pools?.open() ?? [], sales, open: openPositions(journal), problems };
}
