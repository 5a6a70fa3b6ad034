import { Decimal } from 'decimal.js';

/** A purchase (code P) or a sale (code S). */
export interface InsiderTrade {
  side: 'bought' | 'sold';
  day: number;
  /** Decimal strings. The price is null if the form gives none. */
  shares: string;
  price: string | null;
  sharesAfter: string | null;
  /** Arranged in advance, so that its timing says nothing. */
  planned: boolean;
}

export interface InsiderForm {
  filedOn: number;
  /** The SEC's number for the first insider on the form. */
  owner: string;
  role: 'officer' | 'director' | 'large holder' | 'other';
  /** For an amendment: the day on which the original was filed, if it says. */
  amends: { filedOn: number | null } | null;
  trades: InsiderTrade[];
}

export type OwnedTrade = InsiderTrade & Pick<InsiderForm, 'owner' | 'role' | 'filedOn'>;

const sameLot = (a: InsiderTrade, b: InsiderTrade): boolean => a.shares === b.shares && a.price === b.price;

function corrects({ amends, owner, trades }: InsiderForm, old: OwnedTrade): boolean {
  if (!amends || owner !== old.owner) return false;
  const isOriginal = (amends.filedOn ?? old.filedOn) === old.filedOn;
  return trades.some((trade) => {
    const [isSameDay, isSameLot] = [trade.day === old.day, sameLot(trade, old)];
    return trade.side === old.side && (isOriginal ? isSameDay || isSameLot : isSameDay && isSameLot);
  });
}

/** As when a fund and its partner on the board each report the fund's trade. */
const repeats = (a: InsiderTrade, b: InsiderTrade): boolean =>
  a.side === b.side && a.day === b.day && sameLot(a, b) && a.sharesAfter === b.sharesAfter;

/** Each trade once, from forms in the order of filing. An amendment replaces what it restates. */
export function distinctTrades(forms: readonly InsiderForm[]): OwnedTrade[] {
  let kept: OwnedTrade[] = [];
  for (const form of forms) {
    const { owner, role, filedOn } = form;
    // A later amendment names the first form's date too.
    const originalOn = form.amends?.filedOn ?? filedOn;
    const standing = kept.filter((old) => !corrects(form, old));
    const added = form.trades.filter((trade) => !standing.some((old) => repeats(trade, old)));
    kept = [...standing, ...added.map((trade) => ({ ...trade, owner, role, filedOn: originalOn }))];
  }
  return kept;
}

/** In dollars. A trade with no price adds nothing, so say when there is one. */
export function worth(trades: readonly InsiderTrade[]): number {
  const values = trades.map(({ shares, price }) => new Decimal(shares).times(price ?? 0));
  return Decimal.sum(0, ...values).toNumber();
}
