import type { Decimal } from 'decimal.js';
import type { Problem, Sale } from '../../../shared/portfolio/book';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { portion, sumKnown } from '../tax/money';
import type { Rules } from '../tax/rules';
import { toSale } from './disposal';
import { Journal } from './journal';
import { compareText, type Lot, quantityOf } from './lot';
import { exchange, transfer, transferIn, transferOut } from './moves';
import type { Pool } from './pools';
import { findMissingSplits, split } from './splits';
import { type Step, stepsOf } from './steps';
import { buy, sell } from './trades';

/** One account's shares of one symbol. */
export interface Held extends Pick<Lot, 'symbol' | 'account' | 'asset'> {
  quantity: Decimal;
  cost: Decimal | null;
  /** Oldest first. Their own costs mean nothing where shares are pooled. */
  lots: Lot[];
}

export interface Replay {
  rules: Rules;
  currency: string | null;
  /** By symbol. */
  held: Held[];
  pools: Pool[];
  sales: Sale[];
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
  }
}

function heldIn({ pools }: Journal, lots: Lot[]): Held[] {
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
      cost: pool ? pooledCost : sumKnown(lots.map((lot) => lot.cost)),
    },
  ];
}

/** Runs the entries from the first to the last. Costs are not yet rounded. */
export function replay(entries: Entry[], accounts: Account[], profile: TaxProfile): Replay {
  const journal = new Journal(entries, accounts, profile);
  const { rules, currency, securities, pools } = journal;
  for (const step of stepsOf(entries, (name) => journal.account(name), rules.matching === 'choice')) {
    journal.security(step.symbol).settle(step);
    apply(journal, step);
  }
  for (const security of securities.values()) security.settle();
  findMissingSplits(journal);
  const sales = (pools?.close() ?? journal.disposals).map(toSale);
  const held = [...securities]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, { shelves }]) => [...shelves.values()].flatMap((shelf) => heldIn(journal, shelf.open())));
  return { rules, currency, held, pools: pools?.open() ?? [], sales, problems: journal.problems.list() };
}
