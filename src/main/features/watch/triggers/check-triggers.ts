import { Decimal } from '../../../../shared/decimal';
import { formatNumber } from '../../../../shared/figures';
import { formatMoney } from '../../../../shared/money';
import { DAY_MS } from '../../../../shared/time';
import { addDays } from '../../../platform/days';
import { latch, settle, type CheckInput, type Memory, type Trigger } from './trigger';

/** One flat week reads as sideways in the middle of a trend, so that must last before it counts. */
const SIDEWAYS_CLOSES = 10;
/** A burst of news is at least this many times the daily rate before it. */
const TIMES_USUAL = 2;

export const verdict: Trigger<'verdict', CheckInput> = ({ debate, newBars }, { checks }, memory) => {
  if (!debate?.verdict) return { memory, news: [] };
  const voters = debate.rounds[0]?.statements.filter(({ status }) => status === 'spoke').length ?? 0;
  // A seat that has just lost its data has not changed its mind.
  if (voters < Number(memory.voters ?? 0)) return { memory: { ...memory, voters }, news: [] };
  const { action } = debate.verdict;
  const { from, memory: next } = settle({ value: action, closes: newBars, needed: checks }, memory);
  return {
    memory: { ...next, voters },
    news: from ? [`The rule agents went from ${from} to ${action}.`] : [],
  };
};

const regime: Trigger<'regime', CheckInput> = ({ dossier, newBars }, _setting, memory) => {
  if (!dossier.regime) return { memory, news: [] };
  const { name, why } = dossier.regime;
  const needed = name === 'sideways' ? SIDEWAYS_CLOSES : 1;
  const { from, memory: next } = settle({ value: name, closes: newBars, needed }, memory);
  return { memory: next, news: from ? [`The regime went from ${from} to ${name}. ${why}`] : [] };
};

export const news: Trigger<'news', CheckInput> = ({ dossier }, { stories }, memory) => {
  if (!dossier.news) return { memory, news: [] };
  const asOfMs = Date.parse(dossier.asOf);
  const ages = dossier.news.headlines.map(({ publishedAt }) => (asOfMs - Date.parse(publishedAt)) / DAY_MS);
  const recent = ages.filter((days) => days < 1).length;
  // Over the days that the headlines reach back, since a feed shows only its newest.
  const usual = (ages.length - recent) / Math.max(1, Math.floor(Math.max(...ages)));
  const burst = Math.max(stories, TIMES_USUAL * usual);
  const text = (): string =>
    `${recent} stories in 24 hours${usual > 0 ? `, against ${formatNumber(usual, 1)} a day before` : ''}.`;
  return latch([{ key: 'burst', met: recent >= burst, cleared: recent < 0.6 * burst, text }], memory, asOfMs);
};

/** It clears when the saving has halved, or the loss is gone. A holding that can't be priced is unknown. */
const harvest: Trigger<'harvest', CheckInput> = ({ holding }, { saving }, memory) => {
  if (!holding) return { memory, news: [] };
  const { book, symbols } = holding;
  const conditions = symbols.map((key) => {
    const position = book.positions.find(({ symbol }) => symbol === key);
    const isUnknown = book.notDebated.some(({ symbol }) => symbol === key);
    const net =
      position && !position.neverAdvised
        ? new Decimal(position.alone.taxSaved).minus(position.alone.tradingCost)
        : new Decimal(0);
    return {
      key,
      met: net.gt(0) && net.gte(saving),
      cleared: !isUnknown && net.lte(saving / 2),
      text: () =>
        `Selling your ${key} at a loss of ${formatMoney(position?.loss ?? 0, book.currency)} would save ${formatMoney(net, book.currency)} in tax, after costs.`,
    };
  });
  return latch(conditions, memory, Date.parse(book.today));
};

/** The book lists only the windows that are still open, so the first free day of each is remembered. */
const wash: Trigger<'wash', CheckInput> = ({ holding }, _setting, memory) => {
  if (!holding) return { memory, news: [] };
  const { book, symbols } = holding;
  const own = ({ symbol }: { symbol: string }): boolean => symbols.includes(symbol);
  const lastOf = (days: string[]): string | undefined =>
    days
      .filter((day) => day > book.today)
      .sort()
      .at(-1);
  const buy = lastOf(book.windows.filter(own).map(({ to }) => addDays(to, 1)));
  const sell = lastOf(book.positions.filter(own).flatMap(({ washSale }) => washSale.clearFrom ?? []));
  const hasEnded = (day: Memory[string] | undefined): boolean => day !== undefined && day <= book.today;
  const news = [
    !buy &&
      hasEnded(memory.buy) &&
      `Since ${memory.buy}, buying it back no longer undoes the loss of your sale.`,
    !sell &&
      hasEnded(memory.sell) &&
      book.positions.some(own) &&
      `Since ${memory.sell}, your recent purchases no longer block a loss on selling it.`,
  ];
  return {
    memory: { ...(buy && { buy }), ...(sell && { sell }) },
    news: news.filter((text) => text !== false),
  };
};

/** These see only the present, once in each check. */
export const CHECK_TRIGGERS = { verdict, regime, news, harvest, wash };

/** These say nothing of the case for the asset, so they start no model debate. */
export const TAX_TRIGGERS: readonly string[] = ['harvest', 'wash'];
