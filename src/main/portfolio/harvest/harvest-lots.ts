import type { Decimal } from '../../../shared/decimal';
import type { HarvestLot } from '../../../shared/portfolio/harvest-book';
import { isGrandfathered, longTermFrom, steppedUp, treatmentOf } from '../lots/disposal';
import type { Lot } from '../lots/lot';
import type { Held } from '../lots/replay';
import { daysBetween } from '../../platform/days';
import { cents, toCents } from '../tax/money';
import type { Rules } from '../tax/rules';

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
export function pooledLots(held: Held[], { price }: Valuation): HarvestLot[] {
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

export function harvestLot(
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
export function lacks2018Price(lot: Lot, { rules, price, saleDate }: Valuation): boolean {
  return (
    isGrandfathered(rules, lot, saleDate) && !lot.value2018 && lot.quantity.times(price).gt(lot.cost ?? 0)
  );
}
