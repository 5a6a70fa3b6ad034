import { sum, sumKnown, ZERO, type Decimal } from '../../../shared/decimal';
import type { Sale, SalePart, Term } from '../../../shared/portfolio/book';
import { cents, knownCents, least, toCents } from '../tax/money';
import type { Rules } from '../tax/rules';
import type { Lot } from './lot';

export type Treatment = keyof NonNullable<Sale['gains']>;

type Figures = Omit<Sale, 'parts'>;

/** What one lot gave to a sale, before rounding. */
export interface Part extends Pick<SalePart, 'acquired' | 'rule'> {
  quantity: Decimal;
  proceeds: Decimal | null;
  cost: Decimal | null;
  disallowed: Decimal;
  /** After what is disallowed. */
  gain: Decimal | null;
  /** `undated` is a lot whose term is unknown. */
  treatment: Treatment | 'undated';
  grandfathered?: { paid: Decimal; value2018: Decimal };
}

/** A sale while later purchases may still change it. */
export interface Disposal extends Pick<
  Sale,
  'kind' | 'date' | 'symbol' | 'account' | 'owner' | 'asset' | 'matched'
> {
  quantity: Decimal;
  proceeds: Decimal | null;
  parts: Part[];
}

/** The shares of one lot that were sold at a loss, or at what may have been one. */
export interface Loss {
  date: string;
  part: Part;
  lot: Lot;
  /** Both shrink as the loss is disallowed. */
  quantity: Decimal;
  amount: Decimal | null;
}

/** Section 1256 makes this share of a gain long-term, however long the contract was held. */
const LONG_TERM_SHARE = '0.6';

export function partOf(
  { quantity, acquired }: Pick<Part, 'quantity' | 'acquired'>,
  proceeds: Decimal | null,
  cost: Decimal | null,
  treatment: Part['treatment'],
): Part {
  const gain = proceeds && cost && proceeds.minus(cost);
  return { acquired, quantity, proceeds, cost, disallowed: ZERO, gain, treatment };
}

/** Null where the law has no terms for this asset, or the date is unknown. */
export function longTermFrom(rules: Rules, lot: Pick<Lot, 'asset' | 'holdingFrom'>): string | null {
  if (!rules.longTermFrom || lot.holdingFrom === null || (rules.cryptoApart && lot.asset === 'crypto'))
    return null;
  return rules.longTermFrom(lot.holdingFrom);
}

export function treatmentOf(rules: Rules, lot: Lot, saleDate: string): Term | 'any' | 'crypto' | 'undated' {
  if (rules.cryptoApart && lot.asset === 'crypto') return 'crypto';
  if (!rules.longTermFrom) return 'any';
  if (lot.holdingFrom === null) return 'undated';
  // No holding period ends within the calendar year in which it began, and most sales are spared the date arithmetic.
  if (lot.holdingFrom.slice(0, 4) === saleDate.slice(0, 4)) return 'short';
  return saleDate < rules.longTermFrom(lot.holdingFrom) ? 'short' : 'long';
}

export function isGrandfathered({ grandfathering }: Rules, lot: Lot, saleDate: string): boolean {
  if (!grandfathering || lot.asset !== 'share' || lot.acquired === null) return false;
  return lot.acquired <= grandfathering.heldOn && saleDate >= grandfathering.soldFrom;
}

/** The 2018 value can wipe out a gain, but never makes a loss. */
export function steppedUp(cost: Decimal, value2018: Decimal, proceeds: Decimal): Decimal {
  const capped = least(value2018, proceeds);
  return capped.gt(cost) ? capped : cost;
}

export function disallow({ part }: Loss, amount: Decimal): void {
  part.disallowed = part.disallowed.isZero() ? amount : part.disallowed.plus(amount);
  part.gain = part.gain && part.gain.plus(amount);
}

function termOf(treatments: string[]): Sale['term'] {
  const [only] = treatments;
  if (treatments.includes('undated')) return null;
  if (treatments.length > 1) return 'mixed';
  return only === 'short' || only === 'long' || only === 'intraday' ? only : null;
}

/** Rounds amounts one after another by rounding their running total, so that they add up to the rounded whole. */
function rounder(round: (total: Decimal) => Decimal = toCents): (amount: Decimal) => Decimal {
  let [total, given] = [ZERO, ZERO];
  return (amount) => {
    const before = given;
    total = total.plus(amount);
    given = round(total);
    return given.minus(before);
  };
}

/** The gains are rounded in the sale's order of treatments, so that each term's parts add up to its gain too. */
function partsOf({ parts }: Disposal, sale: Figures): SalePart[] {
  const ordered = [...Map.groupBy(parts, ({ treatment }) => treatment).values()].flat();
  const whole = sumKnown(parts.map(({ cost }) => cost));
  const costOf = rounder((total) => (sale.cost && whole?.eq(total) ? ZERO.plus(sale.cost) : toCents(total)));
  const [gainOf, disallowedOf, proceedsOf] = [rounder(), rounder(), rounder()];
  return ordered.map(({ acquired, rule, grandfathered, ...part }): SalePart => {
    const cost = part.cost && costOf(part.cost);
    const disallowed = disallowedOf(part.disallowed);
    const gain = sale.gain === null ? null : part.gain && gainOf(part.gain);
    const proceeds =
      gain && cost ? cost.plus(gain).minus(disallowed) : part.proceeds && proceedsOf(part.proceeds);
    return {
      acquired,
      quantity: part.quantity.toFixed(),
      proceeds: knownCents(proceeds),
      cost: knownCents(cost),
      disallowed: gain && cents(disallowed),
      gain: knownCents(gain),
      term: sale.kind === 'index-option' ? 'mixed' : termOf([part.treatment]),
      ...(rule && { rule }),
      ...(grandfathered && {
        grandfathered: { paid: cents(grandfathered.paid), value2018: cents(grandfathered.value2018) },
      }),
    };
  });
}

/** Before rounding. An unknown gain counts as nothing, so that its treatment is still listed. */
function gainsOf({ kind, parts }: Disposal): Partial<Record<Part['treatment'], Decimal>> {
  const gains: Partial<Record<Part['treatment'], Decimal>> = {};
  for (const { treatment, gain } of parts)
    gains[treatment] = gains[treatment]?.plus(gain ?? 0) ?? gain ?? ZERO;
  if (kind !== 'index-option') return gains;
  const all = sum(Object.values(gains));
  return { long: all.times(LONG_TERM_SHARE), short: all.minus(all.times(LONG_TERM_SHARE)) };
}

/** The method is hidden from copying, because a function can't be sent from a worker. */
export function withParts(figures: Figures, parts: Sale['parts']): Sale {
  return Object.defineProperty(figures, 'parts', { value: parts }) as Sale;
}

export function toSale(disposal: Disposal): Sale {
  const { kind, date, symbol, account, owner, asset, matched, parts } = disposal;
  const gains = gainsOf(disposal);
  const treatments = Object.keys(gains);
  const proceeds = disposal.proceeds && toCents(disposal.proceeds);
  const isKnown = proceeds !== null && parts.every(({ gain }) => gain !== null);
  const gain = toCents(sum(Object.values(gains)));
  const disallowed = toCents(sum(parts.map((part) => part.disallowed).filter((amount) => !amount.isZero())));
  const written = isKnown ? cents(gain) : null;
  const rounded = rounder();
  const acquired = parts[0]?.acquired ?? null;
  const sale: Figures = {
    kind,
    date,
    acquired: parts.every((part) => part.acquired === acquired) ? acquired : 'various',
    symbol,
    account,
    owner,
    asset,
    quantity: disposal.quantity.toFixed(),
    proceeds: knownCents(proceeds),
    // The gain is what is rounded, and the cost takes up any odd cent, so that the sale's figures add up.
    cost: knownCents(
      isKnown ? proceeds.plus(disallowed).minus(gain) : sumKnown(parts.map(({ cost }) => cost)),
    ),
    gain: written,
    disallowed: isKnown ? cents(disallowed) : null,
    term: termOf(treatments),
    gains:
      written === null || gains.undated
        ? null
        : Object.fromEntries(
            Object.entries(gains).map(([treatment, amount]) => [
              treatment,
              treatments.length === 1 ? written : cents(rounded(amount)),
            ]),
          ),
  };
  if (matched) sale.matched = matched;
  return withParts(sale, () => partsOf(disposal, sale));
}
