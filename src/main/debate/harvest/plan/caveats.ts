import { Decimal, sum } from '../../../../shared/decimal';
import { plural } from '../../../../shared/figures';
import type { Problem, Sale } from '../../../../shared/portfolio/book';
import type { HarvestPosition } from '../../../../shared/portfolio/harvest-book';
import type { TaxProfile } from '../../../../shared/portfolio/tax-profile';
import { addDays, daysBetween } from '../../../platform/days';
import type { Held } from '../../../portfolio/lots/replay';
import { written } from '../../../portfolio/tax/money';
import { realisedIn } from '../../../portfolio/tax/realised';
import { type Rules, WINDOW_DAYS } from '../../../portfolio/tax/rules';

const MOST_NAMED = 8;

function listed(symbols: string[]): string {
  const distinct = [...new Set(symbols)];
  const more = distinct.length - MOST_NAMED;
  return distinct.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** The figures that count as zero because the profile does not give them. A flat rate depends on neither gains nor carried losses. */
export function unstatedFigures(profile: TaxProfile, year: number): string[] {
  const matters = profile.country !== 'flat';
  return [
    matters &&
      !profile.gainsElsewhere.some((gain) => gain.year === year) &&
      'No gains made elsewhere this tax year were given, so only the sales in this portfolio count.',
    matters &&
      profile.carriedLosses.length === 0 &&
      'No losses carried from earlier years were given, so this assumes none.',
    profile.tradingCost === null && 'No trading cost was given, so this assumes that selling is free.',
  ].filter((sentence) => sentence !== false);
}

export function doubts(found: {
  profile: TaxProfile;
  year: number;
  sales: Sale[];
  unknownSales: Sale[];
  foreignSales: Sale[];
  unpriced: string[];
  futureSymbols: string[];
}): string[] {
  const { profile, year, sales, unknownSales, foreignSales, unpriced, futureSymbols } = found;
  const lastYear = sum(Object.values(realisedIn(year - 1, sales, profile).gains));
  return [
    unknownSales.length > 0 &&
      `The gain on ${plural(unknownSales.length, 'sale')} of this tax year (${listed(unknownSales.map((sale) => sale.symbol))}) is unknown and not counted, so the tax and the saving may be wrong. Mend the entries, or give the gain as made elsewhere.`,
    foreignSales.length > 0 &&
      `This tax year's sales of debt or gold funds or foreign shares (${listed(foreignSales.map((sale) => sale.symbol))}) are not counted. Their gains and losses take part in the set-off, so the saving may differ.`,
    profile.country !== 'flat' &&
      lastYear.lt(0) &&
      profile.carriedLosses.length === 0 &&
      `Last tax year's sales lost ${written(lastYear.neg())}. If your return carried any of it forward, add that to the tax profile.`,
    profile.carriedLosses.some((loss) => loss.fromYear >= year) &&
      'A carried loss is dated in this tax year or later, so it is not counted. Give this year’s losses with the gains made elsewhere.',
    unpriced.length > 0 && `Weights leave out ${listed(unpriced)}, for want of a price.`,
    futureSymbols.length > 0 && `Entries dated after today (${listed(futureSymbols)}) are left out.`,
  ].filter((sentence) => sentence !== false);
}

/** These problems leave in doubt which lots are held, or make a lot look dearer than it is. */
const UNSOUND: Problem['kind'][] = [
  'no-purchase',
  'split-missing',
  'split-unusable',
  'spin-off-missing',
  'no-delivery',
];
/** These problems leave the cost and date of every open lot known. */
const HARMLESS: Problem['kind'][] = [
  'transferred-out',
  'lot-not-found',
  'assumed-short',
  'no-opening',
  'no-fraction',
];

/** US: an open call that was bought lately replaces the shares. */
export function washingCall(rules: Rules, own: Held[], today: string): string | null {
  const bought = rules.washes && own[0]?.callBoughtOn;
  return bought && daysBetween(bought, today) <= WINDOW_DAYS
    ? `A call on it was bought on ${bought}, and would wash the loss on 100 shares a contract. Sell from ${addDays(bought, WINDOW_DAYS + 1)}, or close the call first.`
    : null;
}

/** Why the lots of a symbol's taxable holdings can't be relied on, or null. */
export function flawIn(rules: Rules, own: Held[], problems: Problem[]): Problem | string | null {
  const accounts = new Set(own.map(({ account }) => account.name));
  const here = problems.filter((problem) => rules.matching === 'pool' || accounts.has(problem.account));
  const unsound = here.find((problem) => UNSOUND.includes(problem.kind));
  if (unsound && own.length > 0) return unsound;
  const isUndated = ({ asset, lots }: Held): boolean =>
    rules.longTermFrom !== undefined &&
    !(rules.cryptoApart && asset === 'crypto') &&
    lots.some((lot) => lot.holdingFrom === null);
  if (!own.some((held) => held.cost === null || isUndated(held))) return null;
  const cause = [...here, ...problems].find(({ kind, contract }) => !contract && !HARMLESS.includes(kind));
  return (
    cause ??
    'The cost or the date of a lot is unknown. Mend the entries that it came from, or the spin-off that took part of its cost.'
  );
}

const STALE_PRICE_DAYS = 7;

/** Funds that follow one index. The law does not say whether they are substantially identical. */
const SAME_INDEX = [
  ['SPY', 'VOO', 'IVV', 'SPLG', 'SPYM', 'VFIAX', 'FXAIX', 'SWPPX'],
  ['QQQ', 'QQQM'],
  ['VTI', 'VTSAX'],
  ['IWM', 'VTWO'],
  ['VXUS', 'VTIAX'],
];

export function sameIndexNote(symbol: string, held: string[]): string[] {
  const twins = SAME_INDEX.find((funds) => funds.includes(symbol))?.filter(
    (fund) => fund !== symbol && held.includes(fund),
  );
  if (!twins?.length) return [];
  return [
    `You also hold ${twins.join(' and ')}, on the same index. A purchase there within 30 days of the sale may count as a wash sale.`,
  ];
}

/** What takes away, or could take away, the loss on these lots. */
export function washNotes(
  washSale: HarvestPosition['washSale'],
  disallowed: Decimal,
  lots: HarvestPosition['lots'],
): string[] {
  const lostForGood = washSale.recentPurchases.some((purchase) => purchase.sheltered);
  return [
    disallowed.gt(0) &&
      washSale.clearFrom !== null &&
      `Recent purchases would disallow ${written(disallowed)} of the loss${lostForGood ? ', and what a retirement account blocks is lost for good' : ''}. A sale from ${washSale.clearFrom} is clear of them.`,
    lots.some((lot) => lot.strippedBy !== undefined) &&
      'Shares bought shortly before a bonus issue give no loss while the bonus shares are kept (bonus stripping: s.175, formerly 94(8)).',
    washSale.mayBuyAgain.length > 0 &&
      `It is bought regularly or by reinvestment in ${washSale.mayBuyAgain.join(' and ')}. Pause that until ${washSale.buyBackFrom}, or it will undo part of the loss.`,
  ].filter((note) => note !== false);
}

/** What a reader should know before acting on the position's figures. */
export function notesOn(
  { quote, saleDate, washSale, alone, lots }: Omit<HarvestPosition, 'notes'>,
  today: string,
): string[] {
  return [
    saleDate !== today && `The market is shut, so the figures are for a sale on ${saleDate}.`,
    quote.date !== null &&
      daysBetween(quote.date, today) > STALE_PRICE_DAYS &&
      `The price is from ${quote.date}.`,
    ...washNotes(washSale, new Decimal(alone.disallowed), lots),
  ].filter((note) => note !== false);
}
