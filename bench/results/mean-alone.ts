import type { Asset } from './runs';

/** A rival with no panel: the whole sleeve above the 200-day mean, nothing below it, and no stop or target. */
export function meanAlone(assets: Asset[]): Asset[] {
  const CALLS = {
    above: { action: 'BUY', position: 100 },
    below: { action: 'SELL', position: 0, sellShare: 1 },
    unknown: { action: 'HOLD', position: null },
  } as const;
  return assets.map(({ candles, decisions }) => ({
    candles,
    decisions: decisions.map((decision) =>
      'call' in decision
        ? {
            ...decision,
            call: { ...decision.call, ...CALLS[decision.call.trend ?? 'unknown'] },
            stop: null,
            target: null,
            sellShare: 1,
          }
        : decision,
    ),
  }));
}
