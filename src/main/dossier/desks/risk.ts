import { DAYS_PER_YEAR, dailyChanges } from '../../analysis/returns';
import { histogram, maxDrawdown, sharpe, sizeByVar } from '../../analysis/risk';
import { priceProvenance } from '../fact-sheet';
import { lacksData, type PriceDeskWork } from './desk';

const HISTOGRAM_BINS = 30;

/** Missing until the track record supplies it. */
export const KELLY_LABEL = 'Size by Kelly';

export const riskDesk: PriceDeskWork = (
  { daily, instrument: { assetClass }, origin, priceFacts, rules, factsOnly },
  sheet,
) => {
  const valueAtRisk = priceFacts.get('var.1d')?.value;
  if (!daily || valueAtRisk === undefined) return lacksData('It needs at least 20 daily returns.');
  const year = DAYS_PER_YEAR[assetClass];
  const changes = dailyChanges(daily.candles, daily.index, year, assetClass);
  const closes = daily.candles
    .slice(Math.max(0, daily.index - year), daily.index + 1)
    .map(({ close }) => close);
  const span = daily.index >= year ? 'a year' : `${closes.length} days`;
  const provenance = priceProvenance(origin, daily);
  sheet.add(provenance, [
    { id: 'var.10d', label: '10-day 95% VaR', value: valueAtRisk * Math.sqrt(10), scale: 'percent' },
    {
      id: 'drawdown.max',
      label: `Maximum drawdown in ${span}`,
      value: maxDrawdown(closes),
      scale: 'percent',
    },
    {
      id: 'sharpe.1y',
      label: 'Sharpe ratio, one year',
      value: changes.length === year ? sharpe(changes, rules.riskFreeRate, assetClass) : null,
      scale: 'number',
      needs: 'It needs a full year of daily returns, with no gap.',
    },
    {
      id: 'size.var',
      label: 'Size by VaR, share of capital',
      value: sizeByVar(valueAtRisk, rules.lossPerTrade),
      scale: 'percent',
    },
  ]);
  sheet.lack(KELLY_LABEL, 'It needs 30 scored calls.');
  const borrows = ['var.1d', 'cvar.1d', 'volatility.30d', 'correlation.30d'];
  if (factsOnly) return { borrows };
  const markers = [
    { label: 'VaR', value: valueAtRisk },
    { label: 'CVaR', value: priceFacts.get('cvar.1d')?.value ?? valueAtRisk },
  ];
  return {
    borrows,
    exhibits: [
      {
        kind: 'histogram',
        title: `Daily returns in ${span}`,
        source: provenance.source,
        unit: '%',
        bins: histogram(changes, HISTOGRAM_BINS),
        markers,
      },
    ],
  };
};
