import { DAY_MS, isoDate, startOfDay } from '../../../src/shared/time';
import { lastReported, monthEnd, reportDay } from './companies';
import type { World } from './world';
import { lastTrade } from './yahoo';

const seconds = (timeMs: number) => Math.floor(timeMs / 1000);

const RATINGS = [
  { action: 'up', fromGrade: 'Hold', toGrade: 'Buy' },
  { action: 'main', fromGrade: 'Buy', toGrade: 'Buy' },
  { action: 'init', fromGrade: '', toGrade: 'Buy' },
  { action: 'down', fromGrade: 'Buy', toGrade: 'Hold' },
  { action: 'up', fromGrade: 'Sell', toGrade: 'Hold' },
];

const raw = (value: number) => ({ raw: value, fmt: String(value) });

/** A beat of 4% each quarter, a year's estimate that has risen 2% in 30 days, and a rating every ten days. */
function analystModules(company, now: number) {
  const { currency, margin } = company;
  const month = lastReported(now);
  const yearEnd = Math.floor((month + 3) / 12) * 12 + 11;
  const eps = (revenue: number) => (revenue * margin) / company.sharesAt(now);
  const trend = (period: string, last: number, revenue: number) => ({
    period,
    endDate: isoDate(monthEnd(last)),
    earningsEstimate: { avg: raw(eps(revenue)), earningsCurrency: currency },
    revenueEstimate: { avg: raw(revenue), revenueCurrency: currency },
    epsTrend: { '30daysAgo': raw(eps(revenue) / 1.02), '90daysAgo': raw(0) },
    epsRevisions: { upLast30days: raw(7), downLast30days: raw(2), downLast90days: {} },
  });
  const ratingDay = Math.floor(now / (10 * DAY_MS));
  return {
    earningsHistory: {
      history: [9, 6, 3, 0].map((back) => ({
        quarter: { raw: seconds(monthEnd(month - back)), fmt: isoDate(monthEnd(month - back)) },
        epsActual: raw(eps(company.revenueTo(month - back))),
        epsEstimate: back === 9 ? {} : raw(eps(company.revenueTo(month - back)) / 1.04),
        currency,
      })),
    },
    earningsTrend: {
      trend: [
        trend('0q', month + 3, company.revenueTo(month + 3)),
        trend('0y', yearEnd, company.yearsRevenueTo(yearEnd)),
        trend('+1y', yearEnd + 12, company.yearsRevenueTo(yearEnd + 12)),
        { period: '+5y', endDate: null, earningsEstimate: { avg: {} } },
      ],
    },
    upgradeDowngradeHistory: {
      history: Array.from({ length: 100 }, (_, back) => ({
        epochGradeDate: seconds((ratingDay - back) * 10 * DAY_MS),
        firm: `Broker ${back % 4}`,
        ...RATINGS[(ratingDay - back) % RATINGS.length],
      })),
    },
  };
}

export function summaryModules(world: World, company) {
  const { symbol, name, type, sector, industry, industryKey, country, currency, growth, margin } = company;
  const quoteType = { symbol, quoteType: type, longName: name };
  if (type !== 'EQUITY') return { quoteType, fundProfile: { categoryName: industry } };
  const now = world.now();
  const month = lastReported(now);
  const revenue = company.yearsRevenueTo(month);
  const [income, shares, marketCap] = [revenue * margin, company.sharesAt(now), company.marketValueAt(now)];
  return {
    quoteType,
    summaryProfile: { sector, industry, industryKey, country },
    summaryDetail: {
      currency,
      marketCap,
      dividendYield: 0.012,
      ...(income > 0 && { trailingPE: marketCap / income }),
    },
    financialData: {
      currentPrice: marketCap / shares,
      financialCurrency: currency,
      totalRevenue: revenue,
      revenueGrowth: growth,
      ...(income > 0 && { earningsGrowth: growth }),
      profitMargins: margin,
      returnOnEquity: margin,
      freeCashflow: income * 0.8,
      debtToEquity: 45,
      totalDebt: revenue * 0.45,
      ebitda: income * 1.3,
    },
    defaultKeyStatistics: {
      trailingEps: income / shares,
      netIncomeToCommon: income,
      bookValue: revenue / shares,
      mostRecentQuarter: seconds(monthEnd(month)),
      lastSplitDate: company.lastSplit ? seconds(Date.parse(company.lastSplit.date)) : null,
      sharesOutstanding: shares,
      floatShares: shares * 0.9,
      heldPercentInstitutions: 0.64,
    },
    calendarEvents: {
      earnings: { earningsDate: [seconds(reportDay(month + 3))], isEarningsDateEstimate: false },
    },
    ...analystModules(company, now),
    institutionOwnership: {
      ownershipList: [0.01, 0.05, 0.03].map((pctChange, at) => ({
        organization: `Fund ${at + 1}`,
        reportDate: seconds(monthEnd(month)),
        position: shares * 0.05,
        pctChange,
      })),
    },
  };
}

const YEARLY_VOLATILITY = { calls: 0.38, puts: 0.42 };

/**
 * One expiry to a reply, of thirty strikes a side, with the trading bunched in one of them. The wings have wild
 * volatilities, and outside market hours every bid is 0 and the volatilities are worked out from that.
 */
export function optionChain(world: World, { symbol, putCall }, query) {
  const { isOpen, price, time } = lastTrade(world, symbol);
  const lastTradeDate = seconds(world.now() - DAY_MS);
  const side = (name: string, scale: number) =>
    Array.from({ length: 30 }, (_, at) => {
      const strike = 125 + 5 * at;
      const worth = Math.max(0, (price - strike) * (name === 'calls' ? 1 : -1)) + 4;
      const volatility = Math.abs(strike - price) > 15 ? 3.58 : YEARLY_VOLATILITY[name];
      return {
        strike,
        volume: Math.round((at === 15 ? 7100 : 100) * scale),
        lastTradeDate,
        lastPrice: worth,
        ...(isOpen
          ? { bid: worth - 0.1, ask: worth + 0.1, impliedVolatility: volatility }
          : { bid: 0, ask: 0, impliedVolatility: at % 2 ? 0.00001 : 0.0625 }),
      };
    });
  const expirationDates = (symbol.includes('.') ? [] : [3, 10, 17, 31, 59, 150]).map((days) =>
    seconds(startOfDay(world.now()) + days * DAY_MS),
  );
  const options = expirationDates
    .filter((date) => date === Number(query.date ?? expirationDates[0]))
    .map((expirationDate) => ({ expirationDate, calls: side('calls', 1), puts: side('puts', putCall) }));
  const quote = { symbol, regularMarketPrice: price, regularMarketTime: seconds(time) };
  return {
    optionChain: { result: [{ underlyingSymbol: symbol, expirationDates, quote, options }], error: null },
  };
}
