import type {
  HarvestBook,
  HarvestDecision,
  HarvestPosition,
  Order,
  SalePlan,
} from '../../../shared/portfolio/harvest-book';
import { cents, Exact, knownCents, sum, ZERO } from '../tax/money';
import { mapGains } from '../tax/realised';
import type { Rules } from '../tax/rules';
import { windowOf } from './buy-back';
import { REASONS, sizeSale } from './sizing';
import { type Trial, YearSoFar } from './year-so-far';

const TURNS: HarvestDecision[] = ['PRIORITY_HARVEST', 'HARVEST', 'KEEP'];

function ordersOf({ symbol, saleDate, quote }: HarvestPosition, sale: Trial, rules: Rules): Order[] {
  return sale.slices.map(({ lot, quantity, fee, proceeds, gain, disallowed }) => ({
    symbol,
    account: lot.account,
    date: saleDate,
    lotDate: rules.matching === 'choice' ? lot.acquired : null,
    quantity: quantity.toFixed(),
    price: quote.price,
    fee: cents(fee),
    proceeds: cents(proceeds),
    gain: cents(gain),
    disallowed: cents(disallowed),
    term: lot.term,
  }));
}

function decide(
  position: HarvestPosition,
  decision: HarvestDecision,
  year: YearSoFar,
): { sale: Trial; why: string } {
  const refusal = position.neverAdvised ?? (decision === 'KEEP' ? 'The decision is to keep it.' : null);
  if (refusal) return { sale: year.trySelling(position, ZERO), why: refusal };
  // A vote to harvest what gains nothing this year can only be a vote to carry the loss forward.
  const mayCarry =
    decision === 'PRIORITY_HARVEST' || new Exact(position.alone.taxSaved).lte(position.alone.tradingCost);
  const { sale, reason } = sizeSale(position, year, mayCarry);
  return { sale, why: REASONS[reason] };
}

/** Priority sales first, and within each kind the largest saving. A symbol with no decision is kept. */
export function planSales(book: HarvestBook, decisions: Record<string, HarvestDecision>): SalePlan {
  const year = new YearSoFar(
    book.profile,
    book.taxYear.year,
    mapGains(book.realised, (amount) => new Exact(amount)),
  );
  const without = year.tax.tax;
  const decided = new Map(Object.entries(decisions));
  const steps = book.positions
    .map((position) => ({ position, decision: decided.get(position.symbol) ?? 'KEEP' }))
    .sort(
      (a, b) =>
        TURNS.indexOf(a.decision) - TURNS.indexOf(b.decision) ||
        new Exact(b.position.alone.taxSaved).comparedTo(a.position.alone.taxSaved),
    )
    .map(({ position, decision }) => {
      const { sale, why } = decide(position, decision, year);
      year.commit(sale);
      return { position, decision, sale, why };
    });
  const sold = steps.filter(({ sale }) => sale.quantity.gt(0)).map(({ position }) => position);

  return {
    orders: steps.flatMap(({ position, sale }) => ordersOf(position, sale, year.rules)),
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
