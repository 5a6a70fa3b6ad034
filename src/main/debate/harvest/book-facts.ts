import { Decimal, type DecimalValue } from '../../../shared/decimal';
import { isSameSymbol, type PanelSetup } from '../../../shared/harvest/seats';
import type { HarvestBook, HarvestPosition } from '../../../shared/portfolio/harvest-book';
import { FactSheet, reading, type FactDraft } from '../../dossier/fact-sheet';
import { daysBetween } from '../../platform/days';

const MOST_LOTS = 4;

type Amount = DecimalValue | null;

const fact =
  (scale: FactDraft['scale'], unit?: string) =>
  (id: string, label: string, amount: Amount): FactDraft =>
    reading(id, label, amount === null ? null : new Decimal(amount).toNumber(), scale, { unit });
const [money, percent, days] = [fact('price'), fact('percent'), fact('count', 'days')];

const unlessZero = (amount: DecimalValue): Amount => (new Decimal(amount).isZero() ? null : amount);
const shareOf = (part: DecimalValue, whole: DecimalValue): Decimal => new Decimal(part).times(100).div(whole);

/** The days that the oldest losing lot has been held; null when no lot has a date. */
export function holdingDays({ lots }: HarvestPosition, today: string): number | null {
  const [oldest] = lots.flatMap(({ gain, holdingFrom }) => (Number(gain) < 0 && holdingFrom) || []).sort();
  return oldest ? daysBetween(oldest, today) : null;
}

function lossFacts(position: HarvestPosition, { today }: HarvestBook): FactDraft[] {
  const losing = position.lots.filter(({ gain }) => Number(gain) < 0);
  const cost = Decimal.sum(0, ...losing.map((lot) => lot.cost));
  const byLot = losing.length > 1 ? losing.toSorted((a, b) => Number(a.gain) - Number(b.gain)) : [];
  return [
    money('holding.value', 'Value of the holding', position.value),
    percent('portfolio.weight', 'Weight in the portfolio', position.weightPercent),
    money('loss.amount', 'Unrealised loss', position.loss),
    percent('loss.percent', 'Depth of the loss, as a share of cost', shareOf(position.loss, cost)),
    percent(
      'recovery.needed',
      'Rise needed to recover the cost',
      shareOf(position.loss, cost.minus(position.loss)),
    ),
    days('holding.days', 'Days held', holdingDays(position, today)),
    days('term.days', 'Days until it turns long-term', position.daysToLongTerm),
    ...byLot
      .slice(0, MOST_LOTS)
      .map(({ acquired, gain }, index) =>
        money(`lot.${index + 1}`, `Loss on the lot of ${acquired ?? 'no date'}`, new Decimal(gain).neg()),
      ),
  ];
}

function taxFacts({ alone, asset, value, washSale }: HarvestPosition, book: HarvestBook): FactDraft[] {
  const { short, long, any } = book.realised;
  const recent = Decimal.sum(0, ...washSale.recentPurchases.map(({ quantity }) => quantity));
  return [
    money('tax.saved', 'Tax saving this year', alone.taxSaved),
    percent('tax.yield', 'Saving as a share of the value', shareOf(alone.taxSaved, value)),
    money('carried.forward', 'Carried forward', unlessZero(alone.carriedForward)),
    money('wash.disallowed', 'Disallowed as a wash sale', unlessZero(alone.disallowed)),
    fact('number', 'shares')('recent.shares', 'Shares bought in the last 30 days', unlessZero(recent)),
    money('trading.cost', 'Trading cost', unlessZero(alone.tradingCost)),
    money('gains.realised', 'Net gains realised this year', Decimal.sum(short, long, any)),
    days(
      'deadline.days',
      'Days left before the deadline',
      daysBetween(book.today, book.taxYear[asset === 'crypto' ? 'end' : 'lastTradingDay']),
    ),
  ];
}

/** One position's tax figures and the user's own settings for it, as facts. */
export function bookSheet(
  position: HarvestPosition,
  book: HarvestBook,
  setup: PanelSetup,
  asOfMs: number,
): FactSheet {
  const { symbol, quote } = position;
  const sheet = new FactSheet(book.currency, asOfMs);
  const add = (source: string, drafts: FactDraft[]): void => sheet.add({ source, knownAtMs: asOfMs }, drafts);
  add(`${quote.source}, ${quote.date ?? 'undated'}`, [money('price.close', 'Last price', quote.price)]);
  add('your lots', lossFacts(position, book));
  add('your lots and tax profile', taxFacts(position, book));
  const esg = setup.esgScores.find((entry) => isSameSymbol(entry.symbol, symbol));
  add('your settings', [fact('number', 'score')('esg.score', 'ESG score', esg?.score ?? null)]);
  return sheet;
}
