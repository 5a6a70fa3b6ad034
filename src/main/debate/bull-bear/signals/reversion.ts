import { leanOf, stacking, type SignalReader } from './signal';

export const rsiExtreme: SignalReader = (facts, rules) => {
  const rsi = facts.get('rsi.14');
  const excess = Math.max(rsi - rules.overbought, rules.oversold - rsi);
  if (!(excess >= 0)) return null;
  const { side, sign, pick } = leanOf(50 - rsi);
  const state = pick('oversold', 'overbought');
  return {
    side,
    family: 'reversion',
    strength: Math.min(1.2, 0.6 + excess / 20),
    name: `the ${state} RSI`,
    claim: facts.say((q) => `RSI is ${q.value('rsi.14')}, which is ${state}.`),
    why: pick(
      'Selling this one-sided tends to exhaust itself, and the rebound can be sharp.',
      'Buying this one-sided tends to exhaust itself, and the last ones in pay for it.',
    ),
    counter: facts.sayIf(
      stacking(facts) === -sign && facts.get('macd.histogram') * sign < 0,
      (q) =>
        `Strong trends stay ${state} for a long time. With the MACD histogram at ${q.value('macd.histogram')}, nothing has turned yet.`,
      'rsi.14',
    ),
    granted:
      facts.get('macd.histogram') * sign > 0
        ? `It is ${state}, and momentum no longer backs the move.`
        : `It is ${state}, and I can point to no strong trend that would keep it there.`,
  };
};

export const outsideBands: SignalReader = (facts, rules) => {
  const position = facts.get('bb.position');
  if (!(position < 0 || position > 1)) return null;
  const { side, pick } = leanOf(0.5 - position);
  const band = pick('lower', 'upper');
  return {
    side,
    family: 'reversion',
    strength: 0.6,
    name: `the close outside the ${band} band`,
    claim: facts.say(
      (q) =>
        `The close of ${q.value('price.close')} is ${pick('under', 'over')} the ${band} Bollinger band at ${q.value(`bb.${band}`)}.`,
    ),
    why: 'Few closes land outside the bands, and the price seldom stays there long.',
    counter: facts.sayIf(
      facts.get('volume.ratio') >= rules.heavyVolume,
      (q) =>
        `It left the band on volume of ${q.value('volume.ratio')} its mean. That looks like a ${pick('breakdown', 'breakout')}, not a stray close.`,
    ),
    granted: facts.has('volume.ratio')
      ? 'The close is outside the bands without the volume that would justify it.'
      : 'The close is outside the bands, and I have no volume figure to answer with.',
  };
};

export const divergence: SignalReader = (facts) => {
  const id = ['macd.divergence.bullish', 'macd.divergence.bearish'].find((event) => facts.has(event));
  if (!id) return null;
  const { side, sign, pick } = leanOf(id.endsWith('bullish') ? 1 : -1);
  return {
    side,
    family: 'reversion',
    strength: 0.7,
    name: `the ${pick('bullish', 'bearish')} divergence`,
    claim: facts.say(
      (q) =>
        `A ${pick('bullish', 'bearish')} divergence formed ${q.value(id)}: the price made a ${pick('lower low', 'higher high')} and MACD did not.`,
    ),
    why: `The last push ${pick('down', 'up')} had less force behind it than the one before.`,
    counter: facts.sayIf(
      stacking(facts) === -sign,
      (q) =>
        `A divergence needs the price to confirm it, and the close is still ${pick('below', 'above')} the EMA-20 at ${q.value('ema.20')}.`,
    ),
    granted: 'The divergence is there, and no settled trend runs against it.',
  };
};
