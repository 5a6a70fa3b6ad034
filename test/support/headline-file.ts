import { generatedCandles } from './generated-candles';
import { DAY_MS, isoDate } from '../../src/shared/time';
import { asFile, onGenerated } from './test-core';

const LAST_BAR_MS = generatedCandles({ weekdaysOnly: true }).at(-1).time;

/** A request for a debate on generated prices, with headlines that are so many days old at its last bar. */
export function withHeadlines(rows: [ageDays: number, headline: string, source?: string][]) {
  const lines = rows.map(
    ([ageDays, headline, source = 'Wire']) =>
      `${isoDate(LAST_BAR_MS - ageDays * DAY_MS)},${source},"${headline.replaceAll('"', '""')}"`,
  );
  const news = asFile('news.csv', ['date,source,headline', ...lines].join('\n'));
  return { ...onGenerated('ACME'), asOf: isoDate(LAST_BAR_MS), news };
}

/** Distinct stories over a week, which all say the same of the company. */
export const stories = (count: number, says: string) =>
  Array.from({ length: count }, (_, index): [number, string] => [
    index % 7,
    `Acme ${says} ${index} ${index}00`,
  ]);
