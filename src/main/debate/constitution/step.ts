import type { Terms } from '../../../shared/debate/events';
import type { Held, Step } from '../../../shared/debate/step';
import { Decimal, total } from '../../../shared/decimal';
import { startingPrice, type Dossier } from '../../../shared/dossier/dossier';
import type { Instrument } from '../../../shared/market';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import { factsIn } from '../../dossier/fact-index';
import { moneyDecimals, priceWorth, unitDecimals } from './sizing';

/** A sale goes by tenths, since a consensus is no finer than that. */
const SALE_STEPS = 10;

/** The share of a holding that a SELL of that strength sells. */
export function sellShareOf(strength: number, rules: Rules): number {
  if (isTextbook(rules)) return 1;
  const steps = Math.round((strength * SALE_STEPS) / rules.exitConsensus);
  return Math.min(SALE_STEPS, Math.max(1, steps)) / SALE_STEPS;
}

/** Yahoo marks futures, currencies and indexes with these signs. */
export function unitOf({ symbol, assetClass }: Instrument): string {
  if (assetClass === 'crypto') return /^([A-Z0-9]{1,12})[/-]/.exec(symbol)?.[1] ?? 'unit';
  return /[=^]/.test(symbol) ? 'unit' : 'share';
}

/** The holding at the price that a plan starts from, which a what-if may have moved. Null when it is unknown. */
export function heldAtEntry(dossier: Dossier, terms: Terms): Held | null {
  const facts = factsIn(dossier);
  const { held, holding, account } = terms;
  const [share, price] = [facts.get('held')?.value, startingPrice(facts)?.value];
  if (price === undefined || (held === null && share === undefined && !holding?.accounts)) return null;
  const valuedAt = holding?.price ?? price;
  const { worth } = priceWorth(dossier.instrument, terms);
  const units = holding?.accounts
    ? total(holding.accounts.map((one) => one.units))
    : held !== null && worth !== null
      ? new Decimal(held).div(worth).div(valuedAt).toDP(unitDecimals(dossier.instrument), Decimal.ROUND_DOWN)
      : null;
  return {
    units: units && units.toFixed(),
    value: held && new Decimal(held).times(price).div(valuedAt).toFixed(moneyDecimals(account.currency)),
    currency: account.currency,
    share: share === undefined ? null : share * (price / valuedAt),
  };
}

export const isHolding = (held: Held | null): held is Held =>
  held !== null && [held.units, held.value, held.share].some((figure) => Number(figure) > 0);

/** The step of a BUY that aims at that percentage of capital. */
export function stepToBuy(share: number, held: Held | null): Step {
  if (!isHolding(held)) return 'buy';
  return held.share !== null && held.share >= share ? 'hold' : 'add';
}
