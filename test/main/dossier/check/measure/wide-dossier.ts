import { seededRandom } from '../../../../support/generated-candles';
import { generatedDossier } from './dossiers';

const each = (names, row) => names.split(';').map((name) => row(name, name.toLowerCase().replace(/\W/g, '')));

/** Made-up facts of kinds that the checker has no table entry for: id, label, scale, lowest, highest, unit. */
const rowsAround = (close) => [
  ['macro.curve', '10-year minus 2-year yield', 'percent', -1, 1.5, 'pp'],
  ['macro.10y', '10-year Treasury yield', 'percent', 1, 5],
  ['macro.2y', '2-year Treasury yield', 'percent', 1, 5],
  ['macro.fed_funds', 'Fed funds rate', 'percent', 1, 5.5],
  ['macro.cpi', 'CPI inflation, year on year', 'percent', 1, 9],
  ['macro.unemployment', 'Unemployment rate', 'percent', 3, 8],
  ['macro.wti', 'WTI crude oil', 'price', 40, 120, 'USD'],
  ['macro.vix', 'VIX', 'number', 11, 45],
  ['macro.dollar', 'Dollar index', 'number', 90, 125],
  ['company.pe', 'P/E ratio', 'number', 8, 70],
  ['company.forward_pe', 'Forward P/E ratio', 'number', 8, 60],
  ['company.pb', 'Price to book', 'multiple', 1, 20],
  ['company.roe', 'Return on equity', 'percent', 3, 60],
  ['company.revenue', 'Revenue, last 12 months', 'amount', 2e9, 3e11, 'USD'],
  ['company.revenue_growth', 'Revenue growth', 'percent', -20, 50],
  ['company.gross_margin', 'Gross margin', 'percent', 20, 75],
  ['company.net_margin', 'Net margin', 'percent', 2, 35],
  ['company.debt_equity', 'Debt to equity', 'number', 0.1, 3],
  ['company.market_cap', 'Market cap', 'amount', 5e9, 9e11, 'USD'],
  ['company.fcf', 'Free cash flow', 'amount', 2e8, 5e10, 'USD'],
  ['company.dividend', 'Dividend yield', 'percent', 0.3, 5],
  ['peers.pe', 'Median P/E of peers', 'number', 8, 50],
  ['short.float_share', 'Short interest, share of float', 'percent', 1, 30],
  ['short.days', 'Days to cover', 'number', 1, 9],
  ['options.put_call', 'Put/call ratio', 'number', 0.4, 1.8],
  ['options.iv', 'Implied volatility', 'percent', 20, 90],
  ['insider.sales', 'Insider sales on Form 4, 90 days', 'count', 3, 40],
  ['sharpe.1y', '1-year Sharpe ratio', 'number', -1, 3],
  ['sortino.1y', '1-year Sortino ratio', 'number', -1, 4],
  ['beta.1y', '1-year beta', 'number', 0.4, 2.4],
  ['drawdown.1y', '1-year maximum drawdown', 'percent', -60, -8],
  ['high.52w', '52-week high', 'price', close * 1.02, close * 1.5],
  ['low.52w', '52-week low', 'price', close * 0.5, close * 0.98],
  ['news.sentiment', 'News sentiment', 'number', -1, 1],
  ['news.count', 'Headlines in 7 days', 'count', 4, 60],
  ['news.1', 'Acme wins $4.2 billion order for 30,000 H100 chips, shares up 12%', 'number', -1, 1],
  ...each('23.6;38.2;50.0;61.8;78.6', (ratio, id) => {
    return [`fib.${id}`, `${ratio}% Fibonacci level`, 'price', close * 0.8, close * 1.2];
  }),
  ...each('Energy;Utilities;Banks;Retail;Software;Airlines;Biotech;Mining;Media;Autos', (name, id) => [
    [`sector.${id}.change`, `${name} sector, 30-day change`, 'percent', -15, 15],
    [`sector.${id}.pe`, `${name} sector P/E`, 'number', 8, 50],
    [`sector.${id}.weight`, `${name} sector weight`, 'percent', 1, 20],
  ]).flat(),
];

/** A generated dossier with some seventy more facts, a hundred in all. */
export function wideDossier(seed: number) {
  const dossier = generatedDossier(seed);
  const random = seededRandom(seed + 900);
  const [close] = dossier.facts;
  const more = rowsAround(close.value).map(([id, label, scale, lowest, highest, unit]) => {
    const value = lowest + random() * (highest - lowest);
    const usualUnit = { price: close.unit, percent: '%' }[scale] ?? scale;
    const exact = scale === 'count' ? Math.round(value) : value;
    return { ...close, id, label, scale, value: exact, unit: unit ?? usualUnit };
  });
  return { ...dossier, facts: [...dossier.facts, ...more] };
}
