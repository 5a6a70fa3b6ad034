import { Decimal, sum } from '../../../../shared/decimal';
import type {
  HarvestBook,
  HarvestLot,
  HarvestPosition,
  Quote,
} from '../../../../shared/portfolio/harvest-book';
import type { Account, Entry } from '../../../../shared/portfolio/ledger';
import { daysBetween } from '../../../platform/days';
import { isGrandfathered, longTermFrom, steppedUp, treatmentOf } from '../../../portfolio/lots/disposal';
import { oldestFirst, quantityOf, type Lot } from '../../../portfolio/lots/lot';
import type { Held } from '../../../portfolio/lots/replay';
import { cents, toCents } from '../../../portfolio/tax/money';
import { isOnReturn } from '../../../portfolio/tax/realised';
import type { Rules } from '../../../portfolio/tax/rules';
import type { SaleDays } from '../../../portfolio/tax/tax-year';
import { washSaleFacts } from './buy-back';
import { notesOn } from './caveats';
import { isLosing, sellingOrder } from './selling-order';
import { REASONS, sizeSale } from './sizing';
import type { YearSoFar } from './year-so-far';

export interface Valuation {
  rules: Rules;
  price: Decimal;
  today: string;
  saleDate: string;
}

function amounts(
  quantity: Decimal,
  cost: Decimal,
  gain: Decimal,
): Pick<HarvestLot, 'quantity' | 'cost' | 'gain'> {
  return { quantity: quantity.toFixed(), cost: cost.toFixed(), gain: cents(gain) };
}

/** Each account's share of a pool, at the average cost. */
function pooledLots(held: Held[], { price }: Valuation): HarvestLot[] {
  return held.flatMap(({ account, quantity, cost }, rank) =>
    cost
      ? {
          account: account.name,
          acquired: null,
          holdingFrom: null,
          ...amounts(quantity, cost, toCents(quantity.times(price)).minus(cost)),
          term: null,
          daysToLongTerm: null,
          purchase: rank,
          rank,
        }
      : [],
  );
}

function harvestLot(
  lot: Lot,
  cost: Decimal,
  rank: number,
  { rules, price, today, saleDate }: Valuation,
): HarvestLot {
  const treatment = treatmentOf(rules, lot, saleDate);
  const turnsLong = treatment === 'short' ? longTermFrom(rules, lot) : null;
  const value = toCents(lot.quantity.times(price));
  const value2018 = isGrandfathered(rules, lot, saleDate) ? lot.value2018 : null;
  return {
    account: lot.account.name,
    acquired: lot.acquired,
    holdingFrom: lot.holdingFrom,
    ...amounts(lot.quantity, cost, value.minus(value2018 ? steppedUp(cost, value2018, value) : cost)),
    term: treatment === 'short' || treatment === 'long' ? treatment : null,
    daysToLongTerm: turnsLong === null ? null : daysBetween(today, turnsLong),
    purchase: lot.purchase,
    rank,
    ...(value2018 && { value2018: value2018.toFixed() }),
    ...(lot.stripping && saleDate <= lot.stripping.until && { strippedBy: lot.stripping.bonus }),
  };
}

/** India: a gain on such a lot can't be worked out, so no run of sales may pass through it. */
function lacks2018Price(lot: Lot, { rules, price, saleDate }: Valuation): boolean {
  return (
    isGrandfathered(rules, lot, saleDate) && !lot.value2018 && lot.quantity.times(price).gt(lot.cost ?? 0)
  );
}

/** One symbol, in every account. The costs and dates of its taxable lots are known. */
export interface HeldSymbol {
  symbol: string;
  asset: Entry['asset'];
  held: Held[];
  purchases: (Entry & { type: 'buy' })[];
  quote: Quote;
  stated: HarvestPosition['stated'];
}

export interface PositionContext {
  days: SaleDays;
  taxYear: HarvestBook['taxYear'];
  year: YearSoFar;
  accounts: Account[];
  portfolioValue: Decimal;
}

export function isHarvestable(rules: Rules, { kind, owner }: Account): boolean {
  return kind === 'taxable' && isOnReturn(rules, owner);
}

/** Those whose sale goes on the user's return, oldest first. A lot's rank is its place among all that are held. */
export function lotsOnReturn(held: Held[], valuation: Valuation): HarvestLot[] {
  const isOwn = ({ account }: Held | Lot): boolean => isHarvestable(valuation.rules, account);
  if (valuation.rules.matching === 'pool') return pooledLots(held.filter(isOwn), valuation);
  return held
    .flatMap(({ lots }) => lots)
    .sort(oldestFirst)
    .flatMap((lot, rank) => (lot.cost && isOwn(lot) ? harvestLot(lot, lot.cost, rank, valuation) : []));
}

/** The lots that can be sold for a loss today, and why the others can't. */
function reach(
  { asset, held, purchases }: HeldSymbol,
  lots: HarvestLot[],
  open: Lot[],
  valuation: Valuation,
  { taxYear }: PositionContext,
): { reachable: HarvestLot[]; obstacle: string | null } {
  const { rules, saleDate } = valuation;
  const none = (obstacle: string): ReturnType<typeof reach> => ({ reachable: [], obstacle });
  if (lots.length === 0)
    return none('It is held only in sheltered accounts, or by a spouse on another return.');
  if (!lots.some(isLosing)) return none('No lot stands at a loss.');
  if (rules.cryptoApart && asset === 'crypto')
    return none('A loss on a coin offsets nothing and is not carried forward (s.194, formerly 115BBH).');
  if (saleDate > taxYear.end)
    return none(
      `The last trading day of ${taxYear.label} has passed, so a sale would fall in the next tax year.`,
    );

  const own = new Set(
    held.filter(({ account }) => isHarvestable(rules, account)).map(({ account }) => account.name),
  );
  const boughtIn = new Set(
    purchases
      .filter(({ date, account }) => date === saleDate && own.has(account))
      .map(({ account }) => account),
  );
  const sameDay =
    'It was bought today, and a sale on the same day would be matched with that purchase. Wait a day.';
  if (rules.matching === 'pool')
    return boughtIn.size > 0 ? none(sameDay) : { reachable: lots, obstacle: null };
  if (rules.matching === 'choice') return { reachable: lots, obstacle: null };

  const stopped = new Map(rules.intraday ? [...boughtIn].map((account) => [account, sameDay]) : []);
  const reachable = lots.filter(({ account, rank }) => {
    const lot = open[rank];
    if (lot && lacks2018Price(lot, valuation)) {
      stopped.set(
        account,
        'An older lot must be sold first, and its gain is unknown without its price of 31 January 2018.',
      );
    }
    return !stopped.has(account);
  });
  return { reachable, obstacle: [...stopped.values()][0] ?? null };
}

function termOf(losing: HarvestLot[]): Pick<HarvestPosition, 'term' | 'daysToLongTerm'> {
  const [term = null, another] = new Set(losing.map((lot) => lot.term));
  const waits = losing.flatMap((lot) => lot.daysToLongTerm ?? []).sort((a, b) => a - b);
  return { term: another ? 'mixed' : term, daysToLongTerm: waits[0] ?? null };
}

export function describePosition(holding: HeldSymbol, context: PositionContext): HarvestPosition {
  const { symbol, asset, held, quote } = holding;
  const { days, year } = context;
  const { rules } = year;
  const { today, [asset]: saleDate } = days;
  const valuation = { rules, price: new Decimal(quote.price), today, saleDate };
  const own = held.filter(({ account }) => isHarvestable(rules, account));
  const open = held.flatMap(({ lots }) => lots).sort(oldestFirst);
  const lots = lotsOnReturn(held, valuation);

  const washSale = washSaleFacts(
    rules,
    { symbol, asset, date: saleDate },
    open,
    holding.purchases,
    context.accounts,
  );
  const { reachable, obstacle } = reach(holding, lots, open, valuation, context);
  const { trial, ...order } = sellingOrder({ asset, quote, lots, washSale }, reachable, year);
  const { sale, reason } = sizeSale({ asset, quote, washSale, ...order }, year, true);
  const unreached =
    obstacle ?? 'Older lots must be sold first, and their gain or a bonus issue cancels the loss.';
  const refusal = order.lotsToSell === 0 ? unreached : REASONS[reason];

  const losing = lots.filter(isLosing);
  const position = {
    symbol,
    asset,
    quote,
    saleDate,
    quantity: quantityOf(own).toFixed(),
    cost: cents(sum(lots.map((lot) => new Decimal(lot.cost)))),
    value: cents(quantityOf(own).times(quote.price)),
    loss: cents(sum(losing.map((lot) => new Decimal(lot.gain))).neg()),
    weightPercent: quantityOf(held).times(quote.price).div(context.portfolioValue).times(100).toNumber(),
    ...termOf(losing),
    ...order,
    alone: {
      quantity: trial.quantity.toFixed(),
      allowedLoss: cents(trial.allowedLoss),
      disallowed: cents(trial.disallowed),
      taxSaved: cents(trial.taxSaved),
      carriedForward: cents(trial.carriedForward),
      tradingCost: cents(trial.tradingCost),
    },
    washSale,
    neverAdvised: sale.quantity.isZero() ? refusal : null,
    stated: holding.stated,
  };
  const partlyUnreached = obstacle && order.lotsToSell > 0 ? [`Some lots are left out. ${obstacle}`] : [];
  return { ...position, notes: [...notesOn(position, today), ...partlyUnreached] };
}
