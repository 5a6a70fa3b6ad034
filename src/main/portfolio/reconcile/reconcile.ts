import type { AccountView } from '../../../shared/portfolio/accounts';
import type { Book } from '../../../shared/portfolio/book';
import type { Entry } from '../../../shared/portfolio/ledger';
import { notesOf } from '../../../shared/portfolio/notes';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { HeldPrice } from '../../../shared/portfolio/views';
import type { Mend } from '../../../shared/portfolio/mend';
import type { Message } from '../../../shared/message';
import { matchLots } from '../lots';
import { commonestCurrency } from '../lots/journal';
import type { EntryRecord, Records } from '../store/records';
import { rulesFor } from '../tax/countries';
import { addDays } from '../../platform/days';
import { kindQuestions, placingQuestions, type KnownAccount } from './accounts';
import { converted, converter, rateMends, rateNeedOf, type RateNeed } from './convert';
import { withTickersForCusips } from './cusips';
import { earlyImportMends } from './early-imports';
import { foreignShares, withoutForeignTerms } from './foreign';
import { asOneHistory } from './history';
import { mismatches, sortHoldings } from './holdings';
import type { Listing, MarketData, WantedListing } from './market-data';
import { problemMends, rowMends } from './mends';
import { priceHoldings } from './prices';
import { quantitiesOf, type Quantities } from './quantities';
import { droppedRows } from './without-repeats';
import { describeSymbols, twoMarketMends } from './securities';
import { answeredSplits, splitQuestions } from './splits';
import { settleUnits, typedPriceQuestions } from './units';

/** A sale this recent may belong to the tax year, and an unrecorded split would make its gain wrong. */
const RECENT_SALE_DAYS = 366;

export interface ReconcileOptions {
  profile: TaxProfile;
  today: string;
  market: MarketData;
  progress(doing: string): void;
}

export interface Reconciled {
  /** With merged accounts and symbols. */
  records: Records;
  /** Histories, standing holdings and answered splits, in the book's currency wherever there was a rate. */
  entries: Entry[];
  accounts: AccountView[];
  book: Book;
  symbols: WantedListing[];
  /** Under Indian rules, the shares that are listed elsewhere. The book gives them no term. */
  foreign: string[];
  listings: Listing[];
  /** Of every held symbol: its price, or why it has none. */
  prices: Map<string, HeldPrice | { missing: Message }>;
  mends: Mend[];
  /** The stored rows that are not counted, because a file has the same trade. */
  repeatedRows: number[];
}

type Matched = Omit<Reconciled, 'repeatedRows'>;

/** Problems that follow from an unanswered question, and so are not listed as well. */
const CONSEQUENCES: Partial<Record<Mend['kind'], Mend['kind'][]>> = {
  unit: ['no-cost', 'no-proceeds'],
  'same-symbol': ['no-purchase'],
};

async function inCurrency(
  entries: Entry[],
  currency: string | null,
  { notes }: Records,
  market: MarketData,
): Promise<{ entries: Entry[]; unmet: RateNeed[] }> {
  const unmet: RateNeed[] = [];
  if (currency === null) return { entries, unmet };
  const needs = entries.map((entry) => rateNeedOf(entry, currency));
  const convert = await converter(
    needs.filter((need) => need !== null),
    currency,
    notesOf(notes, 'rate'),
    market,
  );
  const results = entries.map((entry, index) => {
    const need = needs[index];
    const result = need ? converted(entry, need, currency, convert) : entry;
    if (need && !result) unmet.push(need);
    return result ?? entry;
  });
  return { entries: results, unmet };
}

/** Matches and prices one history, and finds what is to mend in it. */
async function matchAndPrice(
  records: Records,
  known: KnownAccount[],
  typed: EntryRecord[],
  options: ReconcileOptions,
): Promise<Matched> {
  const { today, market, progress } = options;
  const accounts = known.map(({ name, kind, owner, isConfirmed }) => ({ name, kind, owner, isConfirmed }));
  const { standing, toCheck, questions } = sortHoldings(records, known, typed);
  const rows = [...records.entries, ...standing];
  const history = rows.map(({ entry }) => entry);
  const currency = rulesFor(options.profile).currency ?? commonestCurrency(history);
  const profile = options.profile.country === 'flat' ? { ...options.profile, currency } : options.profile;
  const match = (some: Entry[]): Book => matchLots(some, accounts, profile);
  const quantitiesWith = (some: Entry[]): Quantities => quantitiesOf(some, match);

  const answers = notesOf(records.notes, 'split');
  const whole = [...history, ...answeredSplits(answers, history, quantitiesWith)];
  const { entries, unmet } = await inCurrency(whole, currency, records, market);
  progress('Matching lots');
  const book = match(entries);

  const recently = addDays(today, -RECENT_SALE_DAYS);
  const held = new Set(book.holdings.map(({ symbol }) => symbol));
  const sold = new Set(book.sales.filter(({ date }) => date >= recently).map(({ symbol }) => symbol));
  const symbols = describeSymbols(records, history, currency);
  const listings = await market.listings(
    symbols.filter(({ symbol, asset }) => held.has(symbol) || (asset === 'share' && sold.has(symbol))),
    currency,
  );
  const prices = await priceHoldings(held, { records, listings, entries, currency }, options);

  progress('Checking holdings and splits');
  const quantities = quantitiesWith(entries);
  const mends = [
    ...questions,
    ...splitQuestions(listings, answers, entries, quantities),
    ...rowMends(records),
    ...mismatches(toCheck, quantities),
    ...twoMarketMends(records, history),
    ...(currency === null ? [] : rateMends(unmet, currency)),
    ...problemMends(book.problems, rows, new Set(unmet.map(({ symbol }) => symbol))),
  ];
  const foreign = foreignShares(symbols, profile);
  return {
    records,
    entries,
    accounts,
    book: withoutForeignTerms(book, foreign),
    symbols,
    foreign,
    listings,
    prices,
    mends,
  };
}

/** Turns what was imported and typed into one history, matches its lots, and finds all that is to mend. */
export async function reconcile(given: Records, options: ReconcileOptions): Promise<Reconciled> {
  const history = asOneHistory(given, rulesFor(options.profile).currency);
  const { accounts } = history;
  const named = withTickersForCusips(history.records, (some) => matchLots(some, accounts, options.profile));
  const typed = [...history.records.entries, ...history.repeats.flatMap(({ dropped }) => dropped)].filter(
    ({ file }) => !file,
  );
  const asRead = await matchAndPrice(named.records, accounts, typed, options);
  // Only prices show that a unit is in doubt, and that is rare enough to match again.
  const units = await settleUnits({ ...asRead, currency: asRead.book.currency }, options.market);
  const matched = units ? await matchAndPrice(units.records, accounts, typed, options) : asRead;

  const dismissed = new Set(notesOf(given.notes, 'dismissal').map(({ mendId }) => mendId));
  const questions = [
    ...history.questions,
    ...placingQuestions(named.records, accounts),
    ...kindQuestions(accounts),
    ...named.questions,
    ...(units?.questions ?? []),
    ...typedPriceQuestions({ ...matched, currency: matched.book.currency }, matched.book),
  ];
  const open = questions.filter(({ id }) => !dismissed.has(id));
  const isAskedAbout = (mend: Mend): boolean =>
    open.some(({ kind, symbol }) => symbol === mend.symbol && CONSEQUENCES[kind]?.includes(mend.kind));
  const all = [
    ...questions,
    ...matched.mends.filter((mend) => !isAskedAbout(mend)),
    ...earlyImportMends(named.records, accounts),
  ];
  // One question about two accounts may arise for each of their symbols.
  const mends = [...Map.groupBy(all, ({ id }) => id).values()].flatMap(([mend, ...again]) => {
    if (!mend) return [];
    const symbols = [...new Set([mend, ...again].flatMap(symbolsKeptOut))].filter(
      (one) => one !== mend.symbol,
    );
    return { ...mend, ...(symbols.length > 0 && { symbols }), dismissed: dismissed.has(mend.id) };
  });
  return {
    ...matched,
    // The notes are shown, and forgotten, as the user gave them.
    records: { ...matched.records, notes: given.notes },
    mends,
    repeatedRows: droppedRows(history.repeats),
  };
}

export const symbolsKeptOut = ({ symbol, symbols = [] }: Mend): string[] =>
  symbol === null ? symbols : [symbol, ...symbols];

/** The symbols that are out of the plan, each with the first mend that keeps it out. A doubt follows shares through a rename or a merger. */
export function keptOut({ mends, entries }: Reconciled): Map<string, Mend> {
  const open = mends.filter(({ dismissed }) => !dismissed).toReversed();
  const out = new Map(open.flatMap((mend) => symbolsKeptOut(mend).map((symbol) => [symbol, mend])));
  const exchanges = entries.filter((entry) => entry.type === 'exchange');
  for (const [symbol, mend] of out) {
    for (const { toSymbol } of exchanges.filter((exchange) => exchange.symbol === symbol)) {
      if (!out.has(toSymbol)) out.set(toSymbol, mend);
    }
  }
  return out;
}
