import { Decimal, sum } from '../../../../shared/decimal';
import type { Problem } from '../../../../shared/portfolio/book';
import type { HarvestBook, HarvestPosition, Quote } from '../../../../shared/portfolio/harvest-book';
import type { Account, Entry } from '../../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../../shared/portfolio/tax-profile';
import { quantityOf } from '../../../portfolio/lots/lot';
import { replay } from '../../../portfolio/lots/replay';
import { cents, knownCents } from '../../../portfolio/tax/money';
import { mapGains, realisedIn } from '../../../portfolio/tax/realised';
import { yearLabel } from '../../../portfolio/tax/rules';
import { describeTaxYear, saleDays, taxYearOf } from '../../../portfolio/tax/tax-year';
import { lossWindows } from './buy-back';
import { doubts, flawIn, sameIndexNote, unstatedFigures, washingCall } from './caveats';
import { describePosition, isHarvestable } from './position';
import { YearSoFar } from './year-so-far';

/** Why a symbol is not debated: a problem with its own lots, or any other reason. */
export type Exclusion = Pick<Problem, 'message' | 'contract'> | string;

export interface HarvestInput {
  entries: Entry[];
  accounts: Account[];
  profile: TaxProfile;
  /** Where the user is. */
  today: string;
  /** Without it, the market is taken to be open if it opens today. */
  nowMs?: number;
  /** By symbol, in the profile's currency. */
  prices: Record<string, Quote>;
  /** Why a symbol must stay out of the plan, by symbol. */
  excluded?: Record<string, Exclusion>;
  /** Shares that the rules cannot tax, whose sales are not counted. */
  foreign?: string[];
  /** The loss and the saving that the user's file claims, by symbol. */
  stated?: Record<string, NonNullable<HarvestPosition['stated']>>;
  /** A holding review: this symbol alone, whether or not it stands at a loss. */
  only?: string;
}

const ESTIMATE =
  'This is an estimate, not tax advice. Harvesting mostly defers tax, since what you buy back has a lower cost.';

function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

/** A symbol is the user's text, and may be `constructor`. */
function mapOf<Value>(bySymbol: Record<string, Value> = {}): Map<string, Value> {
  return new Map(Object.entries(structuredClone(bySymbol)));
}

const isPosition = (result: HarvestPosition | Exclusion): result is HarvestPosition =>
  typeof result !== 'string' && 'lots' in result;

function notDebated(symbol: string, cause: Exclusion): HarvestBook['notDebated'][number] {
  if (typeof cause === 'string') return { symbol, why: cause };
  return { symbol, why: cause.message, namesSymbol: !cause.contract };
}

/** Everything that the harvest panel and `planSales` need to know of a portfolio on one day. */
export function buildHarvestBook(input: HarvestInput): HarvestBook {
  const { accounts, profile } = input;
  const days = saleDays(profile, input.today, input.nowMs);
  const { today } = days;
  const latest = today > input.today ? today : input.today;
  const entries = input.entries.filter((entry) => entry.date <= latest);
  const { rules, currency, held, sales: allSales, problems } = replay(entries, accounts, profile);
  const foreign = new Set(input.foreign);
  const sales = allSales.filter(({ symbol }) => !foreign.has(symbol));
  const taxYear = describeTaxYear(rules, today);
  const realised = realisedIn(taxYear.year, sales, profile);
  const year = new YearSoFar(profile, taxYear.year, realised.gains);

  const heldBySymbol = Map.groupBy(held, ({ symbol }) => symbol);
  const symbols = [...heldBySymbol.keys()];
  const prices = new Map([...mapOf(input.prices)].filter(([, quote]) => Number(quote.price) > 0));
  const portfolioValue = sum(
    [...prices].map(([symbol, { price }]) => quantityOf(heldBySymbol.get(symbol) ?? []).times(price)),
  );
  const [excluded, stated] = [mapOf(input.excluded), mapOf(input.stated)];
  const purchases = Map.groupBy(
    entries.filter((entry) => entry.type === 'buy'),
    ({ symbol }) => symbol,
  );
  const problemsBySymbol = Map.groupBy(problems, ({ symbol }) => symbol);

  /** A position, or the reason why there is none. */
  function consider(symbol: string): HarvestPosition | Exclusion {
    const holdings = heldBySymbol.get(symbol) ?? [];
    const own = holdings.filter(({ account }) => isHarvestable(rules, account));
    const quote = prices.get(symbol);
    const flaw =
      excluded.get(symbol) ??
      washingCall(rules, own, today) ??
      flawIn(rules, own, problemsBySymbol.get(symbol) ?? []);
    if (flaw) return flaw;
    if (!holdings[0]) return 'The portfolio holds none of it.';
    if (!quote) return 'It has no price. Enter one, or try again online.';
    const { asset } = holdings[0];
    const position = describePosition(
      {
        symbol,
        asset,
        held: holdings,
        quote,
        purchases: purchases.get(symbol) ?? [],
        stated: stated.get(symbol) ?? null,
      },
      { days, taxYear, year, accounts, portfolioValue },
    );
    if (rules.washes) position.notes.push(...sameIndexNote(symbol, symbols));
    const isDebated = input.only !== undefined || Number(position.loss) > 0;
    return isDebated ? position : (position.neverAdvised ?? position);
  }

  const known = [...new Set([...symbols, ...excluded.keys()])];
  const only =
    input.only && (known.find((symbol) => symbol.toUpperCase() === input.only?.toUpperCase()) ?? input.only);
  const considered = (only ? [only] : known).map((symbol) => ({ symbol, result: consider(symbol) }));
  const { ratesYear = taxYear.year } = year.year;
  const otherYear =
    taxYearOf(rules, input.today) === taxYear.year
      ? []
      : [`It is ${today} in ${days.city}, so "this year" is the tax year ${taxYear.label}.`];
  return frozen({
    today,
    currency,
    profile: structuredClone(profile),
    taxYear,
    borrowedRates: ratesYear === taxYear.year ? null : yearLabel(ratesYear, rules.yearStart),
    realised: mapGains(realised.gains, cents),
    taxWithout: cents(year.tax.tax),
    unusedExemption: knownCents(year.tax.unusedExemption ?? null),
    portfolioValue: cents(portfolioValue),
    positions: considered
      .flatMap(({ result }) => (isPosition(result) ? result : []))
      .sort((a, b) => new Decimal(b.loss).comparedTo(a.loss)),
    notDebated: considered.flatMap(({ symbol, result }) =>
      isPosition(result) ? [] : notDebated(symbol, result),
    ),
    windows: lossWindows(rules, sales, today).map(({ symbol, saleDate, from, to }) => ({
      symbol,
      saleDate,
      from,
      to,
      planned: false,
    })),
    assumptions: [...otherYear, ...year.year.assumptions, ...unstatedFigures(profile, taxYear.year)],
    warnings: doubts({
      profile,
      year: taxYear.year,
      sales,
      unknownSales: realised.unknown,
      foreignSales: allSales.filter(
        ({ symbol, date }) => foreign.has(symbol) && taxYearOf(rules, date) === taxYear.year,
      ),
      unpriced: symbols.filter((symbol) => !prices.has(symbol)),
      futureSymbols: input.entries.filter((entry) => entry.date > latest).map((entry) => entry.symbol),
    }),
    leftOut: [ESTIMATE, ...rules.leftOut],
    messages: [],
  });
}
