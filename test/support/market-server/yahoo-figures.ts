import { DAY_MS, startOfDay } from '../../../src/shared/time';
import { lastReported, monthEnd, reportDay } from './companies';
import type { World } from './world';
import { lastTrade } from './yahoo';

const seconds = (timeMs: number) => Math.floor(timeMs / 1000);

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
