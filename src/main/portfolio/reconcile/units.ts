import { Decimal } from '../../../shared/decimal';
import { formatDecimal } from '../../../shared/figures';
import type { Book } from '../../../shared/portfolio/book';
import type { Entry, Holding } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import { notesOf, unitName } from '../../../shared/portfolio/notes';
import type { HeldPrice } from '../../../shared/portfolio/views';
import type { Message } from '../../../shared/message';
import { inPounds, PENCE } from '../import/currencies';
import type { EntryRecord, HoldingRecord, Records } from '../store/records';
import { marketByEnding, MARKETS, type Listing, type MarketData, type WantedListing } from './market-data';
import { identified } from './mends';

/** Rough dollars for one unit: enough to tell yen from dollars and pence from pounds, and never used to convert. */
const DOLLARS: Record<string, number> = {
  GBP: 1.3,
  GBX: 0.013,
  INR: 0.012,
  JPY: 0.007,
  KRW: 0.0007,
  HKD: 0.13,
  SEK: 0.1,
  NOK: 0.1,
  DKK: 0.15,
};
/** A price in pence is 100 times that in pounds. Moves of the market blur that by up to this much, either way. */
const BLUR = 3;
/** Units that are closer than this can't be told apart by a price that has moved. */
const FAR_APART = 20;
/** How far a price may be from that day's close, and from today's price, and still be in its unit. */
const FIT = { close: 2, latest: 5 };
/** A London price that the user gives below this is in pounds; one above it may be in pence too. */
const SURELY_POUNDS = 20;

type Row = EntryRecord | HoldingRecord;

/** What one share cost or fetched, as a row gives it. */
interface SharePrice {
  row: Row;
  each: number;
  date: string | null;
}

interface UnitInDoubt {
  wanted: WantedListing;
  /** The possible units. The first is the one in which the rows are read by default. */
  units: string[];
  figures: SharePrice[];
  /** Nothing says what the rows are in, and their market's unit is not the portfolio's. */
  isUnstated: boolean;
  latest: HeldPrice | null;
}

export interface Priced {
  records: Records;
  currency: string | null;
  symbols: WantedListing[];
  listings: Listing[];
  prices: Map<string, HeldPrice | { missing: Message }>;
}

const itemOf = (row: Row): Entry | Holding => ('entry' in row ? row.entry : row.holding);

function figureOf(row: Row): SharePrice[] {
  const item = itemOf(row);
  const amount = 'amount' in item ? item.amount : 'cost' in item ? item.cost : null;
  const isOfShares = !('type' in item) || ['buy', 'sell', 'transfer-in'].includes(item.type);
  const each = isOfShares && 'quantity' in item ? Number(amount) / Number(item.quantity) : 0;
  const date = 'acquired' in item ? item.acquired : item.date;
  return each > 0 && Number.isFinite(each) ? [{ row, each, date }] : [];
}

/** The currency that the files or the user point to. A guess from the portfolio's currency does not count. */
function quotedIn(
  { symbol, listing, market, isin }: WantedListing,
  found: Listing | undefined,
): string | undefined {
  const named = marketByEnding(listing ?? symbol) ?? MARKETS.find(({ country }) => country === market);
  if (named) return named.currency;
  // Only Tokyo has tickers of four digits and no other sign of its market.
  if (/^\d{4}$/.test(symbol)) return 'JPY';
  return listing || isin ? (found?.price?.currency ?? undefined) : undefined;
}

function doubtsIn({ records, currency, symbols, listings, prices }: Priced): UnitInDoubt[] {
  const candidates = symbols.flatMap((wanted) => {
    const found = listings.find(({ symbol }) => symbol === wanted.symbol);
    const quoted = quotedIn(wanted, found);
    const isLondon = (quoted ?? found?.price?.currency ?? wanted.paidIn) === 'GBP';
    const isAbroad = quoted !== undefined && currency !== null && quoted !== currency;
    return wanted.asset === 'share' && (isLondon || isAbroad) ? { wanted, quoted, isLondon } : [];
  });
  if (candidates.length === 0) return [];
  const bySymbol = Map.groupBy([...records.entries, ...records.holdings], (row) => itemOf(row).symbol);

  return candidates.flatMap(({ wanted, quoted, isLondon }): UnitInDoubt[] => {
    const price = prices.get(wanted.symbol);
    const latest = price && 'price' in price ? price : null;
    const figures = (bySymbol.get(wanted.symbol) ?? []).flatMap(figureOf);
    // The form asks for the portfolio's currency, so only a file can leave it unsaid.
    const isUnstated = ({ row }: SharePrice): boolean =>
      quoted !== undefined && row.file !== null && itemOf(row).currency === null;
    const unstatedUnits = [...new Set([currency ?? quoted, quoted, isLondon && PENCE])].filter(
      (unit) => typeof unit === 'string',
    );
    const units = isLondon ? ['GBP', PENCE] : [currency ?? '', quoted ?? ''];
    const [usual = '', small = ''] = units;
    const times = inUnit(1, usual, small);
    const stated = figures.filter(
      (one) => times >= FAR_APART && (itemOf(one.row).currency ?? currency ?? usual) === usual,
    );
    const lowest = stated.reduce((low, { each }) => Math.min(low, each), Infinity);
    const expected = (latest ? inUnit(Number(latest.price), currency, usual) : lowest) * times;
    const looksSmall = ({ each }: SharePrice): boolean => each >= expected / BLUR && each <= expected * BLUR;
    return [
      { wanted, latest, units: unstatedUnits, figures: figures.filter(isUnstated), isUnstated: true },
      {
        wanted,
        latest,
        units,
        figures: stated.filter((one) => !isUnstated(one) && looksSmall(one)),
        isUnstated: false,
      },
    ].filter((doubt) => doubt.figures.length > 0);
  });
}

function inUnit(price: number, from: string | null, to: string): number {
  return (price * (DOLLARS[from ?? to] ?? 1)) / (DOLLARS[to] ?? 1);
}

/** The only one of the units in which the figure is near the price. */
function fitting(
  { each }: SharePrice,
  units: string[],
  price: number,
  from: string | null,
  times: number,
): string | undefined {
  const [unit, rival] = units.filter(
    (one) => Math.abs(Math.log(each / inUnit(price, from, one))) <= Math.log(times),
  );
  return rival ? undefined : unit;
}

/** Undefined while it is in doubt. */
function unitOf(
  figure: SharePrice,
  doubt: UnitInDoubt,
  listing: Listing | undefined,
  currency: string | null,
): string | undefined {
  const { units, latest } = doubt;
  const close = listing?.closes?.[figure.date ?? ''];
  const settled = close && fitting(figure, units, close, listing?.price?.currency ?? null, FIT.close);
  if (settled) return settled;
  // Today's price can confirm the default unit but not prove another, since a share can lose 99%.
  const isFromMarket = latest?.origin === 'live' || latest?.origin === 'cache';
  const isTrusted =
    latest && (isFromMarket || (units.includes(PENCE) && Number(latest.price) < SURELY_POUNDS));
  return isTrusted &&
    fitting(figure, units, Number(latest.price), currency ?? units[0] ?? null, FIT.latest) === units[0]
    ? units[0]
    : undefined;
}

/** A null unit leaves the row's money unknown. */
function restated<Item extends Entry | Holding>(item: Item, unit: string | null, each: number): Item {
  if (unit === null)
    return {
      ...item,
      ...('amount' in item ? { amount: null } : { cost: null }),
      ...('price' in item && { price: null }),
    };
  const whole = inPounds({ ...item, currency: unit });
  // A list of holdings may give its cost in one of London's units and its price in the other.
  if (!('price' in item) || item.price === null || whole.currency !== 'GBP') return whole;
  const pounds = each / (unit === PENCE ? 100 : 1);
  const given = new Decimal(item.price);
  if (given.gte((pounds * 100) / BLUR)) return { ...whole, price: given.div(100).toFixed() };
  return unit === PENCE && given.lte((each / 100) * BLUR) ? { ...whole, price: null } : whole;
}

function question({ wanted: { symbol }, units, isUnstated }: UnitInDoubt, { each, row }: SharePrice): Mend {
  const price = formatDecimal(new Decimal(each).toSD(6).toFixed());
  const why = isUnstated ? 'with no currency' : 'far above its other prices';
  return {
    ...identified('unit', symbol, units),
    kind: 'unit',
    symbol,
    account: itemOf(row).account,
    date: null,
    units,
    each,
    message: `${row.file?.name ?? 'A typed trade'} gives ${symbol} at ${price} a share, ${why}. Is that in ${units.map(unitName).join(' or ')}? Until you say, its cost and gain are unknown.`,
  };
}

/** Settles the unit of each price that is in doubt by that day's close or by the user's answer, or asks. Null when nothing changes. */
export async function settleUnits(
  priced: Priced,
  market: MarketData,
): Promise<{ records: Records; questions: Mend[] } | null> {
  const { records, currency } = priced;
  const doubts = doubtsIn(priced);
  if (doubts.length === 0) return null;
  const listings = await market.listings(
    doubts.map(({ wanted, figures }) => ({
      ...wanted,
      closesOn: [...new Set(figures.flatMap(({ date }) => date ?? []))],
    })),
    currency,
  );
  const answers = new Map(notesOf(records.notes, 'unit').map((note) => [note.symbol, note]));
  const dismissed = new Set(notesOf(records.notes, 'dismissal').map(({ mendId }) => mendId));
  const changes = new Map<Row, { unit: string | null; each: number }>();
  const questions = doubts.flatMap((doubt, at) => {
    const { wanted, units, figures } = doubt;
    const answer = answers.get(wanted.symbol);
    // The answer is about prices of that size. Much smaller ones, in the same table or after an edit, are in the larger unit.
    const answered = ({ each }: SharePrice): string | undefined => {
      if (!answer || !units.includes(answer.unit)) return undefined;
      const larger = answer.unit === PENCE ? 'GBP' : (units[0] ?? answer.unit);
      const times = inUnit(1, larger, answer.unit);
      return times >= FAR_APART && each <= (answer.each / times) * BLUR ? larger : answer.unit;
    };
    const results = figures.map((figure) => ({
      figure,
      unit: answered(figure) ?? unitOf(figure, doubt, listings[at], currency),
    }));
    const [open] = results.filter(({ unit }) => !unit).sort((a, b) => b.figure.each - a.figure.each);
    const mend = open && question(doubt, open.figure);
    for (const { figure, unit = null } of results) {
      const isAsRead =
        unit === null ? dismissed.has(mend?.id ?? '') : unit === units[0] && 'entry' in figure.row;
      if (!isAsRead) changes.set(figure.row, { unit, each: figure.each });
    }
    return mend ?? [];
  });
  if (changes.size === 0 && questions.length === 0) return null;

  const settled = <Item extends Entry | Holding>(row: Row, item: Item): Item => {
    const change = changes.get(row);
    return change ? restated(item, change.unit, change.each) : item;
  };
  return {
    records: {
      ...records,
      entries: records.entries.map((row) => ({ ...row, entry: settled(row, row.entry) })),
      holdings: records.holdings.map((row) => ({ ...row, holding: settled(row, row.holding) })),
    },
    questions,
  };
}

/** A typed price that is about 100 times what a London share cost, or the like for yen, may be in the market's own unit. */
export function typedPriceQuestions(
  { records, currency, symbols, listings, prices }: Priced,
  { holdings }: Book,
): Mend[] {
  return notesOf(records.notes, 'price').flatMap((note) => {
    const { symbol } = note;
    const [wanted, price] = [symbols.find((one) => one.symbol === symbol), prices.get(symbol)];
    if (wanted?.asset !== 'share' || !price || !('origin' in price) || price.origin !== 'typed') return [];
    const quoted =
      quotedIn(
        wanted,
        listings.find((one) => one.symbol === symbol),
      ) ??
      wanted.paidIn ??
      '';
    const [usual, small] = [note.currency ?? currency ?? quoted, quoted === 'GBP' ? PENCE : quoted];
    const times = inUnit(1, usual, small);
    const costs = holdings
      .filter((held) => held.symbol === symbol)
      .map((held) => Number(held.cost ?? NaN) / Number(held.quantity));
    if (times < FAR_APART || !costs.every((cost) => cost > 0 && Number(price.price) >= (cost * times) / BLUR))
      return [];
    return {
      ...identified('price-unit', symbol, note.price),
      kind: 'price-unit',
      symbol,
      account: null,
      date: note.date,
      note,
      units: [usual, small],
      message: `You priced ${symbol} at ${note.price}, far above its cost. Is that in ${unitName(usual)} or ${unitName(small)}?`,
    };
  });
}
