import { DAY_MS, startOfDay } from '../../../src/shared/time';
import { lastReported, monthEnd, reportDay } from './companies';
import type { World } from './world';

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

/** Thirty strikes a side, with the trading bunched in one of them. */
export function optionChain(world: World, { symbol, putCall }) {
  const lastTradeDate = seconds(world.now() - DAY_MS);
  const side = (scale: number) =>
    Array.from({ length: 30 }, (_, at) => ({
      strike: 125 + 5 * at,
      volume: Math.round((at === 15 ? 7100 : 100) * scale),
      lastTradeDate,
    }));
  const expirationDate = seconds(startOfDay(world.now()) + 3 * DAY_MS);
  const options = symbol.includes('.') ? [] : [{ expirationDate, calls: side(1), puts: side(putCall) }];
  return { optionChain: { result: [{ underlyingSymbol: symbol, options }], error: null } };
}
