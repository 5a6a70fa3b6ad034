import { describe, expect, it } from 'vitest';
import { createChecker } from '../../../../src/main/dossier/check/check-text';

const fact = (id, label, value, scale, unit = scale) => ({ id, label, value, scale, unit });
const instrument = { symbol: 'BTC/USDT', name: null, assetClass: 'crypto', currency: 'USDT' };
const HEADLINE = 'Acme wins $4.2 billion order. Shares up 12%';
const check = createChecker({
  instrument,
  facts: [
    fact('price.close', 'Last close (1d)', 67_412, 'price'),
    fact('rsi.14', 'RSI-14 (1d)', 65.24, 'number'),
    fact('ema.20', 'EMA-20 (1d)', 64_210, 'price'),
    fact('ema.50', 'EMA-50 (1d)', 63_105, 'price'),
    fact('support.1', 'Nearest support (1d)', 61_350, 'price'),
    fact('support.2', 'Second support (1d)', 58_920, 'price'),
    fact('macd.histogram', 'MACD histogram (1d)', -120.5, 'price'),
    fact('change.7d', '7-day change', -3.4, 'percent'),
    fact('change.30d', '30-day change', 12.8, 'percent'),
    fact('volatility.30d', '30-day volatility, annualised', 48.3, 'percent'),
    fact('var.1d', '1-day 95% VaR', -4.1, 'percent'),
    fact('macro.curve', '10-year minus 2-year yield', -0.35, 'percent', 'pp'),
    fact('company.pe', 'P/E ratio', 31.2, 'number'),
    fact('peers.pe', 'Median P/E of peers', 24.6, 'number'),
    fact('fib.618', '61.8% Fibonacci level', 60_480, 'price'),
    fact('dxy', 'Dollar index (DXY)', 101.3, 'number'),
    fact('dxy.change', 'Dollar index (DXY), 30-day change', -5.5, 'percent'),
    fact('news.positive', 'Positive headlines', 4, 'count'),
    fact('earnings.days', 'Days until earnings (2026-05-05)', 48, 'count', 'days'),
    fact('zoo.llamas', 'Llama herd size', 412, 'count'),
    fact('news.2', 'Acme beats forecasts', 0.4, 'number'),
    fact('news.1', HEADLINE, 0.6, 'number'),
  ],
});

describe('the figure check', () => {
  it.each([
    'BTC is at $67.4k.',
    'The close is 67.412,00 USDT.',
    '종가는 6만 7,412입니다.',
    'The close is 0.674 lakh.',
    'RSI 14 is 65.',
    'RSI is above 60.',
    'It is down 3.4% this week.',
    'VaR is 4.1%.',
    'The close is 3,202 above the EMA-20.',
    'The close is 5% above the EMA-20.',
    'Support at 58,920 has held.',
    'The curve is at -35 bp.',
    'The 61.8% Fibonacci level is 60,480.',
    'The llama herd numbers 412.',
    'The dollar index is down 5.5% in 30 days.',
    'Earnings are due in 48 days.',
  ])('verifies %s', (text) => {
    expect(check({ text }).check).toBe('verified');
  });

  it.each([
    'RSI 14, the 50-day, Q3 2024 and the S&P 500 are only names.',
    'I propose a stop at 61,000 and a target of $75k.',
    'The H100 and MI300X, a Form 4, the 10-year and the 52-week range.',
    `The headline says "${HEADLINE}".`,
    'Readings above 70 on the RSI mean overbought.',
    '',
  ])('finds no figure in %s', (text) => {
    expect(check({ text })).toMatchObject({ check: 'no-figure', marks: [] });
  });

  it.each([
    ['The EMA-20 is 63,105.', '63,105', 'EMA-20 (1d) is 64,210'],
    ['The nearest support is 58,920.', '58,920', 'Nearest support (1d) is 61,350'],
    ['The EMA-20 is 3,202.', '3,202', 'EMA-20 (1d) is 64,210'],
    ['It is up 3.4% this week.', '3.4%', '7-day change is -3.4%'],
    ['It is up 12.8% this week.', '12.8%', '7-day change is -3.4%'],
    ['The MACD histogram is 120.5.', '120.5', 'MACD histogram (1d) is -120.50'],
    ['RSI is above 70.', '70', 'RSI-14 (1d) is 65.2'],
    ['Fine. The **P/E** is 24.6.', '24.6', 'P/E ratio is 31.2'],
    ['The MACD histogram is positive at 4.', '4', 'MACD histogram (1d) is -120.50'],
    ['Earnings are due in 12 days.', '12', 'Days until earnings (2026-05-05) is 48'],
    ['The llama herd is 450.', '450', 'Llama herd size is 412'],
  ])('contradicts %s, even with every fact cited', (text, figure, truth) => {
    const facts = ['ema.20', 'ema.50', 'support.2', 'change.7d', 'change.30d', 'peers.pe', 'price.close'];
    const { marks } = check({ text, facts });
    expect(marks).toMatchObject([{ status: 'contradicted', truth }]);
    expect(text.slice(marks[0].start, marks[0].end)).toBe(figure);
  });

  it.each([
    'Whales bought 5,400 coins.',
    'The 200-day EMA is 63,105.',
    'The 90-day volatility is 48.3%.',
    'Funding is 12.8%.',
    'The close is 5% below the EMA-20.',
    'The dollar index is up 12.8% in 30 days.',
    'Acme is at 67,412.',
    'The headline says "Acme wins $5.2 billion order".',
  ])('finds no support for %s', (text) => {
    expect(check({ text }).check).toBe('unsupported');
  });

  it('marks a level that never existed', () => {
    const facts = [
      fact('price.close', 'Last close', 210, 'price'),
      fact('bb.lower', 'Lower band', 200, 'price'),
    ];
    const checkBand = createChecker({ instrument, facts });
    expect(checkBand({ text: 'The lower band at 181.30 is support.' }).marks).toMatchObject([
      { status: 'contradicted', fact: 'bb.lower', truth: 'Lower band is 200.00' },
    ]);
    expect(checkBand({ text: 'Price holds above support at 181.30.' }).check).toBe('unsupported');
  });

  it.each([0.003, -0.003])('verifies %d written as 0.00, as the dossier writes it', (value) => {
    const checkTiny = createChecker({
      instrument,
      facts: [fact('news.trend', 'News trend', value, 'number')],
    });
    expect(checkTiny({ text: 'News trend is 0.00.' }).check).toBe('verified');
    expect(checkTiny({ text: 'News trend is 0.10.' }).check).toBe('contradicted');
  });

  it('marks a citation of a fact that does not exist', () => {
    expect(check({ text: 'RSI is 65.2.', facts: ['rsi.14', 'rsi.7'] })).toMatchObject({
      check: 'unsupported',
      facts: ['rsi.14'],
      badCitations: ['rsi.7'],
    });
  });

  it('takes a level in a hypothetical passage as a proposal, unless it is given as a fact', () => {
    const result = (text) => check({ text, hypothetical: true }).check;
    expect(result('RSI falls to 40 and the price to 59,500.')).toBe('no-figure');
    expect(result('A close below the EMA-50 at 59,500.')).toBe('contradicted');
  });
});
