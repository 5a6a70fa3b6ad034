import { Decimal, ZERO } from '../../../../shared/decimal';
import { aboveZero, least } from '../../../portfolio/tax/money';
import type { Sellable } from './sale-figures';
import { lotEnds, type TrialSale, type YearSoFar } from './year-so-far';

type Position = Sellable & { lotsToSell: number };

export type Reason =
  | 'whole'
  | 'enough'
  | 'to-carry'
  | 'not-needed'
  | 'wasted'
  | 'costs'
  | 'disallowed'
  | 'partly-disallowed'
  | 'nothing';

/** Part of a lot is sold in whole shares, or to eight decimals of a coin. */
const STEPS = { share: new Decimal(1), crypto: new Decimal('1e-8') };
const MOST_STOPS_TRIED = 24;

/** At most `MOST_STOPS_TRIED` items, evenly spaced, ending with the last. */
export function thinned<Item>(items: Item[]): Item[] {
  const stride = Math.ceil(items.length / MOST_STOPS_TRIED);
  return items.filter((_, index) => (items.length - 1 - index) % stride === 0);
}

/** The least whole number in (0, high] that is enough, given that `high` is enough. */
function leastEnough(high: Decimal, isEnough: (count: Decimal) => boolean): Decimal {
  let [below, enough] = [ZERO, high];
  while (enough.minus(below).gt(1)) {
    const middle = below.plus(enough).divToInt(2);
    if (isEnough(middle)) enough = middle;
    else below = middle;
  }
  return enough;
}

/** The least quantity that saves as much as the whole sale does. */
function neededFor(whole: TrialSale, position: Position, ends: Decimal[], year: YearSoFar): Decimal {
  const step = STEPS[position.asset];
  const isEnough = (quantity: Decimal): boolean =>
    year.trySelling(position, quantity).taxSaved.gte(whole.taxSaved);

  // Tax is rounded to the cent, so the last few cents of loss always look spare. Nothing less than 1.00 of it is left behind.
  const last = whole.slices.at(-1);
  const spare = last?.gain.lt(0)
    ? last.quantity.div(last.gain.neg()).toNearest(step, Decimal.ROUND_UP)
    : step;
  if (!isEnough(aboveZero(whole.quantity.minus(spare)))) return whole.quantity;

  const endOf = (count: Decimal): Decimal => ends[count.toNumber() - 1] ?? ZERO;
  const lots = leastEnough(new Decimal(ends.length), (count) => isEnough(endOf(count)));
  const [start, end] = [endOf(lots.minus(1)), endOf(lots)];
  const quantityAt = (steps: Decimal): Decimal => least(start.plus(steps.times(step)), end);
  return quantityAt(leastEnough(end.minus(start).div(step).ceil(), (steps) => isEnough(quantityAt(steps))));
}

function afterCosts(trial: TrialSale): Decimal {
  return trial.taxSaved.minus(trial.tradingCost);
}

function isMostlyDisallowed(trial: TrialSale): boolean {
  return trial.disallowed.gt(aboveZero(trial.allowedLoss));
}

/** The sale that saves most this year after its costs, and is no larger than that needs. */
function forThisYear(whole: TrialSale, position: Position, ends: Decimal[], year: YearSoFar): TrialSale {
  const nothing = year.trySelling(position, ZERO);
  if (whole.taxSaved.lte(0)) return nothing;
  const needed = year.trySelling(position, neededFor(whole, position, ends, year));
  const stops = needed.tradingCost.isZero() ? [] : thinned(ends.filter((end) => end.lt(needed.quantity)));

  // Stopping among the recent purchases would wash the loss on those that are sold.
  const recent = new Set(position.washSale.recentPurchases.map(({ rank }) => rank));
  const cleared = ends.findLast((_, index) => recent.has(position.lots[index]?.rank ?? -1)) ?? ZERO;
  return [...stops.map((end) => year.trySelling(position, end)), needed]
    .map((trial) =>
      trial.disallowed.gt(0) && trial.quantity.lt(cleared) ? year.trySelling(position, cleared) : trial,
    )
    .filter((trial) => !isMostlyDisallowed(trial))
    .reduce((best, trial) => (afterCosts(trial).gt(afterCosts(best)) ? trial : best), nothing);
}

/**
 * How much of a position to sell, given the sales before it. With `mayCarry`, the rest goes too if none of its loss is
 * disallowed or wasted on untaxed gains, and carrying it forward is worth more than selling it costs. `toCarry` is that rest.
 */
export function sizeSale(
  position: Position,
  year: YearSoFar,
  mayCarry: boolean,
): { sale: TrialSale; reason: Reason; toCarry?: Decimal } {
  const ends = lotEnds(position.lots.slice(0, position.lotsToSell));
  const whole = year.trySelling(position, ends.at(-1) ?? ZERO);
  if (isMostlyDisallowed(whole)) return { sale: year.trySelling(position, ZERO), reason: 'disallowed' };
  const sale = forThisYear(whole, position, ends, year);
  if (sale.quantity.gt(0) && sale.quantity.eq(whole.quantity)) return { sale, reason: 'whole' };

  const carried = whole.carriedForward.minus(sale.carriedForward);
  // Tax is rounded to the cent, so a few cents of loss can be used up with no saving to show for it.
  const wastes = whole.allowedLoss.minus(sale.allowedLoss).minus(carried).gte(1);
  const extraCost = whole.tradingCost.minus(sale.tradingCost);
  const worthCarrying =
    !wastes && whole.taxSaved.gte(sale.taxSaved) && carried.times(year.year.carryRate).gt(extraCost);
  const disallowsMore = whole.disallowed.gt(sale.disallowed);
  if (mayCarry && worthCarrying && !disallowsMore)
    return { sale: whole, reason: 'to-carry', toCarry: whole.quantity.minus(sale.quantity) };
  if (sale.quantity.gt(0)) return { sale, reason: 'enough' };
  if (worthCarrying) return { sale, reason: disallowsMore ? 'partly-disallowed' : 'not-needed' };
  if (whole.taxSaved.gt(0) || (!wastes && carried.gt(0))) {
    return {
      sale,
      reason: afterCosts(whole).gt(0) ? 'disallowed' : whole.tradingCost.gt(0) ? 'costs' : 'nothing',
    };
  }
  return { sale, reason: whole.allowedLoss.gt(0) ? 'wasted' : 'nothing' };
}

export const REASONS: Record<Reason, string> = {
  whole: 'All of it is needed for the saving.',
  enough: 'This is enough: selling more would save no more tax this year, after costs.',
  'to-carry': 'A carried loss saves tax only when a later year can use it.',
  'not-needed': 'The sales before it already save all that it could this year.',
  wasted:
    'Some or all of the loss would be wasted on gains that bear no tax, or on losses that are about to expire.',
  costs: 'Selling would cost more than it saves.',
  disallowed: 'The law would disallow all or most of the loss.',
  'partly-disallowed': 'It would save no more tax this year, and the law would disallow part of the loss.',
  nothing: 'Selling saves no tax and carries no loss forward.',
};
