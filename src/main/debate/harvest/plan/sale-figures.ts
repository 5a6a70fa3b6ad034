import { Decimal, sum, ZERO } from '../../../../shared/decimal';
import type { HarvestLot, HarvestPosition } from '../../../../shared/portfolio/harvest-book';
import type { TaxProfile } from '../../../../shared/portfolio/tax-profile';
import { steppedUp } from '../../../portfolio/lots/disposal';
import { aboveZero, least, portion, toCents } from '../../../portfolio/tax/money';
import { mapGains, NO_GAINS } from '../../../portfolio/tax/realised';
import type { Gains, Rules } from '../../../portfolio/tax/rules';

/** What a position must say for its sale to be worked out. */
export interface Sellable extends Pick<HarvestPosition, 'asset' | 'quote' | 'lots'> {
  washSale: Pick<HarvestPosition['washSale'], 'recentPurchases'>;
}

/** The part of one lot that is sold. */
export interface Slice {
  lot: HarvestLot;
  quantity: Decimal;
  fee: Decimal;
  proceeds: Decimal;
  /** After `disallowed`. */
  gain: Decimal;
  disallowed: Decimal;
}

export interface SaleFigures {
  slices: Slice[];
  quantity: Decimal;
  gains: Gains;
  /** Net of the gains on other lots that go with it, so it can be negative. */
  allowedLoss: Decimal;
  disallowed: Decimal;
  tradingCost: Decimal;
}

function slicesOf({ lots, quote }: Sellable, quantity: Decimal, charges: TaxProfile['tradingCost']): Slice[] {
  const slices: Slice[] = [];
  const charged = new Set<string>();
  const feeRate = new Decimal(charges?.percent ?? 0).div(100);
  let left = quantity;
  for (const lot of lots) {
    if (left.isZero()) break;
    const held = new Decimal(lot.quantity);
    const sold = least(left, held);
    const gross = toCents(sold.times(quote.price));
    const fee = toCents(gross.times(feeRate).plus(charged.has(lot.account) ? 0 : (charges?.perOrder ?? 0)));
    const proceeds = gross.minus(fee);
    const paid = portion(new Decimal(lot.cost), sold, held);
    const cost = lot.value2018
      ? steppedUp(paid, portion(new Decimal(lot.value2018), sold, held), proceeds)
      : paid;
    slices.push({ lot, quantity: sold, fee, proceeds, gain: proceeds.minus(cost), disallowed: ZERO });
    charged.add(lot.account);
    left = left.minus(sold);
  }
  return slices;
}

/** Recent purchases that stay behind block losses share for share, the earliest of each first. */
function wash({ washSale }: Sellable, slices: Slice[]): void {
  const sold = new Map(slices.map((slice) => [slice.lot.rank, slice.quantity]));
  const blockers = washSale.recentPurchases
    .map(({ purchase, rank, quantity }) => ({
      purchase,
      left: new Decimal(quantity).minus(sold.get(rank) ?? 0),
    }))
    .filter(({ left }) => left.gt(0))
    .reverse();
  for (const slice of slices.filter(({ gain }) => gain.lt(0)).sort((a, b) => a.lot.rank - b.lot.rank)) {
    let unblocked = slice.quantity;
    for (let at = blockers.length - 1; at >= 0 && !unblocked.isZero(); at -= 1) {
      const blocker = blockers[at];
      if (!blocker || blocker.purchase === slice.lot.purchase) continue;
      const blocked = least(unblocked, blocker.left);
      [unblocked, blocker.left] = [unblocked.minus(blocked), blocker.left.minus(blocked)];
      if (blocker.left.isZero()) blockers.splice(at, 1);
    }
    slice.disallowed = portion(slice.gain.neg(), slice.quantity.minus(unblocked), slice.quantity);
  }
}

function strip({ lots }: Sellable, slices: Slice[]): void {
  const whole = slices.filter((slice) => slice.quantity.eq(slice.lot.quantity)).length;
  const kept = new Set(lots.slice(whole).map((lot) => lot.purchase));
  for (const slice of slices) {
    if (kept.has(slice.lot.strippedBy ?? -1)) slice.disallowed = aboveZero(slice.gain.neg());
  }
}

export function gainsOf(slices: Slice[], asset: Sellable['asset'], rules: Rules): Gains {
  const untermed = rules.cryptoApart && asset === 'crypto' ? 'crypto' : 'any';
  return mapGains(NO_GAINS, (_, kind) => {
    const amounts = slices.filter(({ lot }) => (lot.term ?? untermed) === kind).map(({ gain }) => gain);
    return sum(kind === 'crypto' ? amounts.map(aboveZero) : amounts);
  });
}

/** Sells the first `quantity` shares of the position's lots, rounding as the books will when the orders are entered. */
export function saleFiguresOf(
  position: Sellable,
  quantity: Decimal,
  rules: Rules,
  profile: TaxProfile,
): SaleFigures {
  const slices = slicesOf(position, quantity, profile.tradingCost);
  if (position.washSale.recentPurchases.length > 0) wash(position, slices);
  if (rules.bonusLots) strip(position, slices);

  // A pool's sales of one day are one disposal, which is rounded once.
  let carriedOver = ZERO;
  for (const slice of slices) {
    const exact = slice.gain.plus(slice.disallowed).plus(carriedOver);
    slice.gain = toCents(exact);
    if (rules.matching === 'pool') carriedOver = exact.minus(slice.gain);
  }

  const gains = gainsOf(slices, position.asset, rules);
  return {
    slices,
    quantity,
    gains,
    allowedLoss: sum(Object.values(gains)).neg(),
    disallowed: sum(slices.map((slice) => slice.disallowed)),
    tradingCost: sum(slices.map((slice) => slice.fee)),
  };
}
