import { formatNumber } from '../../../../shared/figures';
import { inAtrs, leanOf, stacking, type SignalReader } from './signal';

const STRETCHED_ATRS = 2.5;

export const stackedAverages: SignalReader = (facts) => {
  if (stacking(facts) === 0) return null;
  const { side, sign, pick } = leanOf(stacking(facts));
  const fromFast = Math.abs(inAtrs(facts, facts.get('price.close') - facts.get('ema.20')));
  const fromSlow = Math.abs(inAtrs(facts, facts.get('price.close') - facts.get('ema.50')));
  const over = pick('above', 'below');
  return {
    side,
    family: 'trend',
    strength: Math.min(1.5, fromSlow / 2.5),
    name: pick('the uptrend', 'the downtrend'),
    claim: facts.say(
      (q) =>
        `The close of ${q.value('price.close')} is ${over} the EMA-20 at ${q.value('ema.20')}, which is ${over} the EMA-50 at ${q.value('ema.50')}.`,
    ),
    why: pick(
      'Recent buyers are in profit, and dips tend to be bought while that order holds.',
      'Recent buyers are under water, and rallies tend to be sold while that order holds.',
    ),
    counter:
      facts.sayIf(
        fromFast >= STRETCHED_ATRS && facts.has('atr.14'),
        (q) =>
          `The trend is real, but the price is stretched ${formatNumber(fromFast, 1)} ATR ${over} the EMA-20 at ${q.value('ema.20')}. ${pick('Buying', 'Selling')} here is late, and a return to that average would hurt.`,
        'atr.14',
        'price.close',
      ) ??
      facts.sayIf(
        facts.get('macd.histogram') * sign < 0,
        (q) =>
          `Averages lag. The MACD histogram is already ${q.value('macd.histogram')}, so that trend is losing speed.`,
      ),
    granted: `The averages are stacked ${pick('upward', 'downward')}, and MACD has not turned against them.`,
  };
};

/** Without a stacked trend, each average is a weaker signal of its own. */
const againstAverage =
  (period: 20 | 50): SignalReader =>
  (facts) => {
    const [average, gap] = [`ema.${period}`, `ema.${period}.gap`];
    if (stacking(facts) !== 0 || !facts.has(gap)) return null;
    const distance = inAtrs(facts, facts.get('price.close') - facts.get(average));
    const { side, pick } = leanOf(distance);
    const [term, over] = [period === 20 ? 'short-term' : 'longer', pick('above', 'below')];
    return {
      side,
      family: 'trend',
      strength: Math.min(0.6, Math.abs(distance) / 2.5),
      name: `the close ${over} the EMA-${period}`,
      claim: facts.say(
        (q) => `The close is ${q.size(gap)} ${over} the EMA-${period} at ${q.value(average)}.`,
      ),
      why: `That leaves the ${term} trend with the ${pick('buyers', 'sellers')}.`,
      counter: facts.sayIf(
        Math.abs(distance) < 1 && facts.has('atr.14'),
        (q) =>
          `That gap is less than one ordinary bar: ATR is ${q.value('atr.14')}. A single bar could erase it.`,
        gap,
      ),
      granted: `The price is on your side of the EMA-${period}, by more than an ordinary bar.`,
    };
  };

export const againstFastAverage = againstAverage(20);
export const againstSlowAverage = againstAverage(50);
