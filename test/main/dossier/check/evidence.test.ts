import { describe, expect, it } from 'vitest';
import { createChecker } from '../../../../src/main/dossier/check/check-text';

const fact = (id, label, value, scale, unit = scale) => ({ id, label, value, scale, unit });
const headline = (id, label, value) => ({ ...fact(id, label, value, 'number'), quoted: true });
const checker = createChecker({
  instrument: { symbol: 'NVDA', name: null, assetClass: 'stock', currency: 'USD' },
  facts: [
    fact('price.close', 'Last close (1d)', 271.38, 'price'),
    fact('rsi.14', 'RSI-14 (1d)', 69.2, 'number'),
    fact('ema.20', 'EMA-20 (1d)', 261.84, 'price'),
    fact('ema.50', 'EMA-50 (1d)', 250.61, 'price'),
    fact('macd.line', 'MACD line (1d)', 4.31, 'price'),
    fact('atr.14', 'ATR-14 (1d)', 8.24, 'price'),
    fact('resistance.1', 'Nearest resistance (1d)', 283.28, 'price'),
    fact('change.1d', '1-day change', -2.1, 'percent'),
    fact('fear_greed', 'Fear & Greed', 58, 'count'),
    fact('company.pe', 'P/E', 31.2, 'number'),
    fact('peers.pe', 'Peer median P/E', 24.6, 'number'),
    fact('earnings.days', 'Days until earnings (2026-05-05)', 48, 'count', 'days'),
    fact('news.sentiment', 'News sentiment', 0.6, 'number'),
    fact('news.reliability', 'News reliability', 0.5, 'number'),
    fact('news.count', 'Headlines in 15 days', 1, 'count'),
    headline('news.headline.1', '98% Of Nvidia Analysts Have “Buy” Rating', 0.6),
    headline('news.headline.2', 'Llama exports soar', 0.3),
  ],
});
const check = (text, ...facts) => checker({ text, facts });
const marked = (text, ...facts) =>
  check(text, ...facts)
    .marks.filter(({ status }) => status !== 'verified')
    .map(({ start, end, status }) => `${text.slice(start, end)} ${status}`);

describe('numbers against a guess from the words', () => {
  it.each([
    ['About $8.24 of average daily range is a lot.', '8.24', '9.10', 'atr.14'],
    ['Resistance is only $11.90 overhead.', '11.90', '13.10', 'resistance.1'],
    ['Price would have to travel 4.4% to reach resistance at 283.28.', '4.4', '5.1', 'resistance.1'],
    ['With results 48 days out, patience is cheap.', '48', '41', 'earnings.days'],
  ])('passes %s and marks it with another figure, cited or not', (text, truth, lie, id) => {
    expect([marked(text, id), marked(text)]).toEqual([[], []]);
    const lying = text.replace(truth, lie);
    for (const marks of [marked(lying, id), marked(lying)])
      expect(marks).toEqual([expect.stringContaining(lie)]);
  });

  it.each([
    ['A break above 283.28 would change the picture.', '283.28', 'resistance.1'],
    ['Buyers defend 250.61.', '250.61', 'ema.50'],
    ['Rivals fetch a P/E of 24.6.', '24.6', 'peers.pe'],
    ['The crowd gauge shows 58, and I would rather trade the chart.', '58', 'fear_greed'],
  ])('needs the citation for %s', (text, figure, id) => {
    expect([marked(text, id), marked(text)]).toEqual([[], [`${figure} unsupported`]]);
  });

  it('keeps the mark beside a bare name and on a flipped direction, whatever is cited', () => {
    expect(marked('With the EMA-20 at 250.61, the trend holds.', 'ema.50')).toEqual(['250.61 contradicted']);
    expect(marked('Price sits 10.77 above the EMA-50.', 'ema.50')).toEqual(['10.77 unsupported']);
    expect(marked('Price sits 20.77 below the EMA-50.', 'ema.50')).toEqual(['20.77 unsupported']);
  });

  it('reads no direction into "over" before a length of time', () => {
    expect(marked('The 1-day change: down 2.1% over six hours.')).toEqual([]);
    expect(marked('Today the price is higher by 2.1%.')).toEqual(['2.1% unsupported']);
  });

  it('does not verify an uncited, unnamed figure because some fact equals it', () => {
    expect(marked('Whales hold 69.2.')).toEqual(['69.2 unsupported']);
  });

  it.each([
    'A 2-ATR stop survives the noise.',
    'Keep exposure under 10% of the book.',
    'I would sell below 244.15.',
    'The first target is $293.09, and the idea is wrong below $257.15.',
  ])('passes over the plan in %s', (text) => expect(check(text).check).toBe('no-figure'));
});

describe('a round number with no fact', () => {
  it.each([
    'RSI is 69.2, short of the 90 that marks a top.',
    "Prices outrun the Fed's 2% goal.",
    'Think of a $10,000 stake.',
  ])('is a point of reference in %s', (text) => expect(marked(text)).toEqual([]));

  it.each([
    'The ADX is 40.',
    'Whales hold 40% of the supply.',
    'It had a 20% rally.',
    'It won a $5 billion order.',
  ])('is a claim in %s', (text) => expect(marked(text)).toHaveLength(1));
});

describe('invented history', () => {
  it.each([
    ['There is a declining MACD line (-2% from May 1st to May 10th).', ['-2%']],
    ['RSI-14 rising from 46 to 69.2 (a rise of $23).', ['46', '$23']],
    ['A potential uptrend shows in RSI-14 rising from 46 to 69.2 (a rise of $23).', ['46', '$23']],
    ['RSI-14 rising from 50 to 69.2 suggests that the rally could go on.', ['50']],
  ])('is unsupported in %s', (text, figures) => {
    const expected = figures.map((figure) => `${figure} unsupported`);
    expect([marked(text), marked(text, 'rsi.14', 'macd.line')]).toEqual([expected, expected]);
  });
});

describe('a headline', () => {
  it.each([
    "The headline “98% Of Nvidia Analysts Have 'Buy' Rating” scores 0.60.",
    'The headline "98% Of Nvidia Analysts Have "Buy" Rating" scores 0.60.',
    'News sentiment is 0.60 over 1 headline, with a news reliability of 0.50.',
  ])('leaves %s verified', (text) => {
    expect(check(text).check).toBe('verified');
    expect(marked(text.replace('0.60', '0.80'))).toEqual([expect.stringContaining('0.80')]);
  });

  it('gives no name to its fact', () => {
    expect(marked('Llama exports are 0.45.')).toEqual(['0.45 unsupported']);
    expect(check('Llama exports are 0.30.').check).not.toBe('verified');
  });
});
