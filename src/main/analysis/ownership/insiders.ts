import { Decimal } from '../../../shared/decimal';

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

const sharesIn = (trades: readonly InsiderTrade[]): Decimal =>
  Decimal.sum(0, ...trades.map(({ shares }) => shares));

/** The signs that a line of an amendment corrects an earlier one, surest first. */
const SAME_TRADE: ((line: InsiderTrade, old: InsiderTrade) => boolean)[] = [
  (line, old) => line.day === old.day && sameLot(line, old),
  sameLot,
  (line, old) => line.day === old.day && line.price === old.price,
  (line, old) => line.day === old.day && line.shares === old.shares,
];

/** An amendment restates a whole day, with as many lines or as many shares, or else only the lines that were wrong. */
function restated(lines: readonly InsiderTrade[], originals: readonly OwnedTrade[]): OwnedTrade[] {
  const replaced = new Set<OwnedTrade>();
  const unmatched = new Set(lines);
  for (const [day, now] of Map.groupBy(lines, (line) => line.day)) {
    const before = originals.filter((old) => old.day === day);
    if (before.length === 0 || (now.length < before.length && !sharesIn(now).eq(sharesIn(before)))) continue;
    for (const old of before) replaced.add(old);
    for (const line of now) unmatched.delete(line);
  }
  for (const isSame of SAME_TRADE) {
    for (const line of unmatched) {
      const match = originals.find((old) => !replaced.has(old) && isSame(line, old));
      if (!match) continue;
      replaced.add(match);
      unmatched.delete(line);
    }
  }
  return [...replaced];
}

function correctedBy({ amends, owner, trades }: InsiderForm, earlier: readonly OwnedTrade[]): OwnedTrade[] {
  if (!amends) return [];
  return [...Map.groupBy(trades, ({ side }) => side)].flatMap(([side, lines]) => {
    const own = earlier.filter((old) => old.owner === owner && old.side === side);
    const originals = own.filter(({ filedOn }) => (amends.filedOn ?? filedOn) === filedOn);
    // The date given for the original may be wrong, so a line of another form goes too if it is repeated exactly.
    const repeated = own.filter(
      (old) => !originals.includes(old) && lines.some((line) => line.day === old.day && sameLot(line, old)),
    );
    return [...restated(lines, originals), ...repeated];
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
    const corrected = correctedBy(form, kept);
    const standing = kept.filter((old) => !corrected.includes(old));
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
