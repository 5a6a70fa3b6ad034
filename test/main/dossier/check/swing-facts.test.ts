import { describe, expect, it } from 'vitest';
import { createChecker } from '../../../../src/main/dossier/check/check-text';

const fact = (id, label, value, scale) => ({ id, label, value, scale, unit: scale });
const facts = [
  fact('price.close', 'Last close (1d)', 187.42, 'price'),
  fact('rsi.14', 'RSI-14 (1d)', 65.24, 'number'),
  fact('rsi.14.past', 'RSI-14 five bars earlier (1d)', 54.8, 'number'),
  fact('ema.20', 'EMA-20 (1d)', 181.07, 'price'),
  fact('macd.histogram', 'MACD histogram (1d)', 0.84, 'price'),
  fact('macd.histogram.past', 'MACD histogram five bars earlier (1d)', -0.37, 'price'),
  fact('change.1d', '1-day change', 0.6, 'percent'),
  fact('change.30d', '30-day change', 12.8, 'percent'),
  fact('volatility.30d', '30-day volatility, annualised', 48.3, 'percent'),
  fact('volatility.30d.past', '30-day volatility five daily bars earlier', 39.1, 'percent'),
  fact('sma.200', '200-day mean', 159.63, 'price'),
  fact('sma.200.gap', 'Close against the 200-day mean', 17.41, 'percent'),
  fact('gap.open', 'Opening gap of the last daily bar', -1.4, 'percent'),
  fact('gap.up', 'Level that fills the gap up (2026-02-26)', 171.55, 'price'),
  fact('strength.30d', '30-day strength against S&P 500', 9.7, 'percent'),
  fact('strength.90d', '90-day strength against S&P 500', -4.6, 'percent'),
  fact('price.live', 'Live price', 191.73, 'price'),
  fact('price.live.move', 'Live price, change since the last close', 2.3, 'percent'),
  fact(
    'options.implied_move',
    'Implied move over the horizon (options expiring 2026-04-17)',
    11.2,
    'percent',
  ),
];
const instrument = { symbol: 'ACME', name: null, assetClass: 'stock', currency: 'USD' };
const check = createChecker({ instrument, facts });

describe("the figure check on a swing trader's facts", () => {
  it.each([
    ['RSI rose from 55 to 65.', 'rsi.14.past rsi.14'],
    ['RSI is 65.2, up from 54.8 five bars ago.', 'rsi.14 rsi.14.past'],
    ['RSI was 54.8 5 bars ago and is now 65.2.', 'rsi.14.past rsi.14'],
    ['Five bars ago, RSI stood at 54.8.', 'rsi.14.past'],
    ['RSI is 65 against 55 a week ago.', 'rsi.14 rsi.14.past'],
    ['Der RSI stieg von 55 auf 65.', 'rsi.14.past rsi.14'],
    ['El RSI subió de 55 a 65.', 'rsi.14.past rsi.14'],
    ['RSI는 55에서 65로 상승했다.', 'rsi.14.past rsi.14'],
    ['The MACD histogram turned from -0.37 to 0.84.', 'macd.histogram.past macd.histogram'],
    ['Volatility climbed from 39.1% to 48.3%.', 'volatility.30d.past volatility.30d'],
    ['The 200-day moving average is at 159.63.', 'sma.200'],
    ['The close is 17.4% above its 200-day mean of 159.63.', 'sma.200.gap sma.200'],
    ['It gapped down 1.4% at the open.', 'gap.open'],
    ['An unfilled gap at 171.55 lies below.', 'gap.up'],
    ['The gap up fills at 171.55.', 'gap.up'],
    ['It has outperformed the S&P 500 by 9.7 points over 30 days.', 'strength.30d'],
    ['It lagged the index by 4.6% over 90 days.', 'strength.90d'],
    ['Relative strength is +9.7% over 30 days.', 'strength.30d'],
    ['The live price is 191.73.', 'price.live'],
    ['ACME trades at 191.73, up 2.3% today.', 'price.live price.live.move'],
    ['The current price is 191.73, after a close of 187.42.', 'price.live price.close'],
    ['Options imply a move of ±11.2%.', 'options.implied_move'],
  ])('verifies "%s", cited or not', (text, ids) => {
    const meant = ids.split(' ');
    for (const cited of [meant, []]) {
      const { marks } = check({ text, facts: cited });
      expect(marks.map(({ status, fact }) => `${status} ${fact}`)).toEqual(
        meant.map((id) => `verified ${id}`),
      );
    }
  });

  it.each([
    ['RSI is 55.', 'rsi.14.past'],
    ['RSI is 55, which leaves room to run.', 'rsi.14.past'],
    ['RSI is 55, down from 65.', 'rsi.14 rsi.14.past'],
    ['RSI fell from 65 to 55.', 'rsi.14 rsi.14.past'],
    ['RSI rose from 48 to 65.', 'rsi.14 rsi.14.past'],
    ['RSI rose from 55 to 72.', 'rsi.14 rsi.14.past'],
    ['RSI was lower five bars ago and is now 55.', 'rsi.14.past'],
    ['The MACD histogram rose from 0.37 to 0.84.', 'macd.histogram macd.histogram.past'],
    ['Volatility is 39.1%.', 'volatility.30d.past'],
    ['The 200-day mean is 149.63.', 'sma.200'],
    ['The close is 17.4% below its 200-day mean.', 'sma.200.gap'],
    ['It gapped up 1.4%.', 'gap.open'],
    ['An unfilled gap at 176.55 lies below.', 'gap.up'],
    ['The 30-day strength is -4.6%.', 'strength.30d'],
    ['It outperformed by 4.6% over 90 days.', 'strength.90d'],
    ['It closed at 191.73.', 'price.close'],
    ['The live price is 187.42.', 'price.live'],
    ['The implied move is 14.2%.', 'options.implied_move'],
  ])('marks "%s", cited or not', (text, ids) => {
    for (const cited of [ids.split(' '), []]) {
      expect(check({ text, facts: cited }).check).toMatch(/^(contradicted|unsupported)$/);
    }
  });
});
