import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import type { Accounts } from '../../../analysis/fundamentals/accounts';
import { checkedPriceToEarnings, wholeUnit } from '../../../analysis/fundamentals/valuation';
import type { Holding } from '../../../analysis/ownership/holders';
import { UNCHECKED } from '../../markets/yahoo/client';
import type { Web } from '../../web/web';
import { askYahoo, presentOnly, yahooNumber, yahooText, yahooTime, type Known } from './client';

/** What Yahoo shows of a company today. Percentages are in points, and null is missing. */
export interface Summary {
  name: string | null;
  industryKey: string | null;
  accounts: Accounts;
  priceToEarnings: number | null;
  marketValue: { amount: number; currency: string } | null;
  /** One time, or the two ends of a range. */
  earningsTimes: number[];
  isEarningsEstimated: boolean;
  lastSplitAt: number | null;
  float: number | null;
  short: { settledOn: number; shares: number; daysToCover: number | null } | null;
  heldByInstitutions: number | null;
  holdings: Holding[];
}

/** A module that is absent reads as one whose every field is missing. */
const moduleOf = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> =>
  z.preprocess((value) => value ?? {}, z.object(shape));

const modules = {
  quoteType: moduleOf({ longName: yahooText }),
  summaryProfile: moduleOf({ industryKey: yahooText, country: yahooText }),
  summaryDetail: moduleOf({ trailingPE: yahooNumber, marketCap: yahooNumber, currency: yahooText }),
  financialData: moduleOf({
    currentPrice: yahooNumber,
    financialCurrency: yahooText,
    totalRevenue: yahooNumber,
    revenueGrowth: yahooNumber,
    earningsGrowth: yahooNumber,
    profitMargins: yahooNumber,
    returnOnEquity: yahooNumber,
    freeCashflow: yahooNumber,
  }),
  defaultKeyStatistics: moduleOf({
    trailingEps: yahooNumber,
    netIncomeToCommon: yahooNumber,
    bookValue: yahooNumber,
    mostRecentQuarter: yahooTime,
    lastSplitDate: yahooTime,
    floatShares: yahooNumber,
    sharesOutstanding: yahooNumber,
    sharesShort: yahooNumber,
    shortRatio: yahooNumber,
    shortPercentOfFloat: yahooNumber,
    dateShortInterest: yahooTime,
    heldPercentInstitutions: yahooNumber,
  }),
  calendarEvents: moduleOf({
    earnings: moduleOf({
      earningsDate: z.array(yahooTime).catch([]),
      isEarningsDateEstimate: z.boolean().catch(true),
    }),
  }),
  institutionOwnership: moduleOf({
    ownershipList: z
      .array(z.object({ reportDate: yahooTime, position: yahooNumber, pctChange: yahooNumber }))
      .catch([]),
  }),
};
const replySchema = z.object(modules);
type Reply = z.infer<typeof replySchema>;

const points = (fraction: number | null): number | null => (fraction === null ? null : fraction * 100);
const currencyCode = (text: string | null): string | null => (/^[A-Za-z]{3}$/.test(text ?? '') ? text : null);

function accountsOf({ financialData: data, defaultKeyStatistics: statistics }: Reply): Accounts {
  const revenue = data.totalRevenue !== null && data.totalRevenue > 0 ? data.totalRevenue : null;
  return {
    currency: currencyCode(data.financialCurrency),
    periodEnd: statistics.mostRecentQuarter,
    revenue,
    netIncome: statistics.netIncomeToCommon,
    revenueGrowth: points(data.revenueGrowth),
    earningsGrowth: points(data.earningsGrowth),
    // Yahoo writes 0 for a margin that it has not worked out.
    margin: points(data.profitMargins || null),
    returnOnEquity: (statistics.bookValue ?? 0) > 0 ? points(data.returnOnEquity) : null,
    freeCashMargin: revenue && data.freeCashflow !== null ? points(data.freeCashflow / revenue) : null,
  };
}

/** For share classes and depositary receipts Yahoo may count the float in another share than the listed one. */
function floatOf({ defaultKeyStatistics, summaryProfile: { country } }: Reply): number | null {
  const { floatShares, sharesOutstanding, sharesShort, shortPercentOfFloat } = defaultKeyStatistics;
  const share = floatShares && sharesOutstanding ? floatShares / sharesOutstanding : 0;
  if (!floatShares || share < 0.02 || share > 1.05) return null;
  if (country === null || country === 'United States') return floatShares;
  // A small float counted in the shares behind a receipt passes that test, so Yahoo's own percentage must agree.
  const implied = sharesShort && shortPercentOfFloat ? sharesShort / shortPercentOfFloat : 0;
  return Math.abs(implied / floatShares - 1) <= 0.25 ? floatShares : null;
}

function summaryOf(reply: Reply): Summary {
  const { summaryDetail: detail, defaultKeyStatistics: statistics, calendarEvents } = reply;
  const { sharesShort: shares, dateShortInterest: settledOn } = statistics;
  const accounts = accountsOf(reply);
  const currency = wholeUnit(currencyCode(detail.currency));
  return {
    name: reply.quoteType.longName,
    industryKey: reply.summaryProfile.industryKey,
    accounts,
    priceToEarnings: checkedPriceToEarnings({
      priceToEarnings: detail.trailingPE,
      price: reply.financialData.currentPrice,
      currency: detail.currency,
      earningsPerShare: statistics.trailingEps,
      marketValue: detail.marketCap,
      netIncome: accounts.netIncome,
      accountsCurrency: accounts.currency,
    }),
    marketValue: detail.marketCap && currency ? { amount: detail.marketCap, currency } : null,
    earningsTimes: calendarEvents.earnings.earningsDate.filter((time) => time !== null),
    isEarningsEstimated: calendarEvents.earnings.isEarningsDateEstimate,
    lastSplitAt: statistics.lastSplitDate,
    float: floatOf(reply),
    short: shares && settledOn ? { settledOn, shares, daysToCover: statistics.shortRatio } : null,
    heldByInstitutions: points(statistics.heldPercentInstitutions || null),
    holdings: reply.institutionOwnership.ownershipList.flatMap(({ reportDate, position, pctChange }) =>
      reportDate && position && pctChange !== null
        ? { reportedFor: reportDate, shares: position, change: pctChange }
        : [],
    ),
  };
}

export function askSummary(web: Web, symbol: string): Promise<Summary | null> {
  const names = replySchema.keyof().options;
  return askYahoo(web, replySchema.transform(summaryOf), (yahoo) =>
    yahoo.quoteSummary(symbol, { modules: names }, UNCHECKED),
  );
}

export function loadSummary(web: Web, symbol: string, asOfMs: number): Promise<Known<Summary>> {
  return presentOnly(web, asOfMs, {
    key: `yahoo:summary:${symbol}`,
    what: 'figures',
    freshForMs: HOUR_MS,
    maxAgeMs: 3 * DAY_MS,
    fetch: () => askSummary(web, symbol),
  });
}
