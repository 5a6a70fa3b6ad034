import { Decimal } from '../../../shared/decimal';
import type { HarvestPosition } from '../../../shared/portfolio/harvest-book';
import { daysBetween } from '../../platform/days';
import { written } from '../tax/money';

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

/** What a reader should know before acting on the position's figures. */
export function notesOn(
  { quote, saleDate, washSale, alone, lots }: Omit<HarvestPosition, 'notes'>,
  today: string,
): string[] {
  const disallowed = new Decimal(alone.disallowed);
  const lostForGood = washSale.recentPurchases.some((purchase) => purchase.sheltered);
  return [
    saleDate !== today && `The market is shut, so the figures are for a sale on ${saleDate}.`,
    quote.date !== null &&
      daysBetween(quote.date, today) > STALE_PRICE_DAYS &&
      `The price is from ${quote.date}.`,
    disallowed.gt(0) &&
      washSale.clearFrom !== null &&
      `Recent purchases would disallow ${written(disallowed)} of the loss${lostForGood ? ', and what a retirement account blocks is lost for good' : ''}. A sale from ${washSale.clearFrom} is clear of them.`,
    lots.some((lot) => lot.strippedBy !== undefined) &&
      'Shares bought shortly before a bonus issue give no loss while the bonus shares are kept (bonus stripping: s.175, formerly 94(8)).',
    washSale.mayBuyAgain.length > 0 &&
      `It is bought regularly or by reinvestment in ${washSale.mayBuyAgain.join(' and ')}. Pause that until ${washSale.buyBackFrom}, or it will undo part of the loss.`,
  ].filter((note) => note !== false);
}
