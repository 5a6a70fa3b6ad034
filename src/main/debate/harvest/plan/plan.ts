import { Decimal, sum, ZERO } from '../../../../shared/decimal';
import { formatDecimal } from '../../../../shared/figures';
import type {
  HarvestBook,
  HarvestDecision,
  HarvestPosition,
  Order,
  SalePlan,
} from '../../../../shared/portfolio/harvest-book';
import { cents, knownCents, least, written } from '../../../portfolio/tax/money';
import { mapGains } from '../../../portfolio/tax/realised';
import { windowOf } from './buy-back';
import { gainsOf } from './sale-figures';
import { REASONS, sizeSale } from './sizing';
import { type TrialSale, YearSoFar } from './year-so-far';

const TURNS: HarvestDecision[] = ['PRIORITY_HARVEST', 'HARVEST', 'KEEP'];

interface SizedSale {
  sale: TrialSale;
  /** The last shares of the sale, which this year's saving does not need. */
  toCarry?: Decimal;
  why: string;
}

/** Books the sale lot by lot, so that each order has its own share of the saving. */
function placeOrders(
  position: HarvestPosition,
  { sale, toCarry = ZERO }: SizedSale,
  year: YearSoFar,
): Order[] {
  const { symbol, asset, saleDate, quote } = position;
  let needed = sale.quantity.minus(toCarry);
  return sale.slices.map((slice) => {
    const { lot, quantity, fee, proceeds, gain, disallowed } = slice;
    const { taxSaved, carriedForward } = year.commit(gainsOf([slice], asset, year.rules));
    const forThisYear = least(needed, quantity);
    needed = needed.minus(forThisYear);
    return {
      symbol,
      account: lot.account,
      date: saleDate,
      lotDate: year.rules.matching === 'choice' ? lot.acquired : null,
      quantity: quantity.toFixed(),
      price: quote.price,
      fee: cents(fee),
      proceeds: cents(proceeds),
      gain: cents(gain),
      disallowed: cents(disallowed),
      term: lot.term,
      taxSaved: cents(taxSaved),
      carriedForward: cents(carriedForward),
      quantityToCarry: quantity.minus(forThisYear).toFixed(),
    };
  });
}

function describeCarrying({ quantity, carriedForward }: TrialSale, toCarry: Decimal): string {
  const [needed, rest] = [quantity.minus(toCarry), toCarry].map((part) => formatDecimal(part.toFixed()));
  const carry = `only to carry a loss forward, ${written(carriedForward)} in all`;
  return quantity.eq(toCarry)
    ? `It is sold ${carry}.`
    : `Selling ${needed} is enough for this year's saving. The other ${rest} would be sold ${carry}.`;
}

function decide(position: HarvestPosition, decision: HarvestDecision, year: YearSoFar): SizedSale {
  const refusal = position.neverAdvised ?? (decision === 'KEEP' ? 'The decision is to keep it.' : null);
  if (refusal) return { sale: year.trySelling(position, ZERO), why: refusal };
  // A vote to harvest what gains nothing this year can only be a vote to carry the loss forward.
  const mayCarry =
    decision === 'PRIORITY_HARVEST' || new Decimal(position.alone.taxSaved).lte(position.alone.tradingCost);
  const { sale, reason, toCarry } = sizeSale(position, year, mayCarry);
  const why = REASONS[reason];
  return toCarry ? { sale, toCarry, why: `${describeCarrying(sale, toCarry)} ${why}` } : { sale, why };
}

const losesSome = ({ alone }: HarvestPosition): number => Number(new Decimal(alone.disallowed).gt(0));

/**
 * Priority sales first, and within each kind the largest saving. A sale that is partly disallowed comes after all
 * that are not, since they may give the same saving and lose nothing. A symbol with no decision is kept.
 */
export function planSales(book: HarvestBook, decisions: Record<string, HarvestDecision>): SalePlan {
  const year = new YearSoFar(
    book.profile,
    book.taxYear.year,
    mapGains(book.realised, (amount) => new Decimal(amount)),
  );
  const without = year.tax.tax;
  const decided = new Map(Object.entries(decisions));
  const steps = book.positions
    .map((position) => ({ position, decision: decided.get(position.symbol) ?? 'KEEP' }))
    .sort(
      (a, b) =>
        losesSome(a.position) - losesSome(b.position) ||
        TURNS.indexOf(a.decision) - TURNS.indexOf(b.decision) ||
        new Decimal(b.position.alone.taxSaved).comparedTo(a.position.alone.taxSaved),
    )
    .map(({ position, decision }) => {
      const sized = decide(position, decision, year);
      return { position, decision, ...sized, orders: placeOrders(position, sized, year) };
    });
  const sold = steps.filter(({ sale }) => sale.quantity.gt(0)).map(({ position }) => position);

  return {
    orders: steps.flatMap(({ orders }) => orders),
    parts: steps.map(({ position, decision, sale, why }) => ({
      symbol: position.symbol,
      decision,
      quantity: sale.quantity.toFixed(),
      allowedLoss: cents(sale.allowedLoss),
      taxSaved: cents(sale.taxSaved),
      carriedForward: cents(sale.carriedForward),
      tradingCost: cents(sale.tradingCost),
      buyBackFrom: sale.quantity.gt(0) ? position.washSale.buyBackFrom : null,
      why,
    })),
    taxWithout: cents(without),
    taxWith: cents(year.tax.tax),
    taxSaved: cents(without.minus(year.tax.tax)),
    tradingCost: cents(sum(steps.map(({ sale }) => sale.tradingCost))),
    extraCarryForward: cents(sum(steps.map(({ sale }) => sale.carriedForward))),
    unusedExemption: knownCents(year.tax.unusedExemption ?? null),
    lastTradingDay: book.taxYear.lastTradingDay,
    buyBackFrom:
      sold
        .flatMap(({ washSale }) => washSale.buyBackFrom ?? [])
        .sort()
        .at(-1) ?? null,
    windows: [
      ...book.windows,
      ...sold.flatMap(
        ({ symbol, asset, saleDate }) => windowOf(year.rules, { symbol, asset, date: saleDate }, true) ?? [],
      ),
    ],
  };
}
