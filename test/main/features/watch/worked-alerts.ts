// The manual's rules for five triggers with their default settings, worked out with none of the product's code.

function wilder(values: number[]) {
  let average = 0;
  return values.map((value, at) => (average = at < 14 ? average + value / 14 : (average * 13 + value) / 14));
}

/** For each bar from `first` on, the triggers that it sets off. Bar `first` itself is the baseline, and the level is set during the next. */
export function workedTriggers(bars, first: number, levelBelow: number) {
  const steps = bars.slice(1).map((bar, at) => ({ ...bar, before: bars[at].close }));
  const series = (pick) => [0, ...wilder(steps.map(pick))];
  const atr = series(({ high, low, before }) => Math.max(high, before) - Math.min(low, before));
  const gains = series(({ close, before }) => Math.max(0, close - before));
  const losses = series(({ close, before }) => Math.max(0, before - close));

  function breaks(day: number, side: 'high' | 'low') {
    const sign = side === 'high' ? 1 : -1;
    for (let pivot = Math.max(5, day - 250); pivot <= day - 6; pivot++) {
      const price = bars[pivot][side];
      const around = [...bars.slice(pivot - 5, pivot), ...bars.slice(pivot + 1, pivot + 6)];
      if (!around.every((bar) => sign * (price - bar[side]) > 0)) continue;
      const firstPast = bars.findIndex(
        (bar, at) => at > pivot && sign * (bar.close - price) > atr[at - 1] / 2,
      );
      if (firstPast === day) return true;
    }
    return false;
  }

  /** With the size that was told, for a move. */
  const standing = new Map<string, number>();
  return bars.map(({ high, low, close, volume }, day) => {
    if (day < first) return [];
    const [before, range] = [bars[day - 1].close, atr[day - 1]];
    const rsi = (100 * gains[day]) / (gains[day] + losses[day]);
    const times = (20 * volume) / bars.slice(day - 19, day + 1).reduce((sum, bar) => sum + bar.volume, 0);
    const conditions: [name: string, holds: boolean, clears: boolean, size?: number][] = [
      [
        'level',
        day > first && (day === first + 1 ? close : low) <= levelBelow,
        close > levelBelow + range / 2,
      ],
      ['move up', high - before >= 2 * range, high - before < range, high / before - 1],
      ['move down', before - low >= 2 * range, before - low < range, 1 - low / before],
      ['rsi low', rsi <= 25, rsi >= 35],
      ['rsi high', rsi >= 75, rsi <= 65],
      ['volume', times >= 2.5, times < 1.75],
      ['breakout up', breaks(day, 'high'), !breaks(day, 'high') && close < before],
      ['breakout down', breaks(day, 'low'), !breaks(day, 'low') && close > before],
    ];
    return conditions.flatMap(([name, holds, clears, size]) => {
      const isNew = holds && (!standing.has(name) || size >= 1.5 * standing.get(name));
      if (isNew) standing.set(name, size);
      if (clears) standing.delete(name);
      return isNew && day > first ? name.split(' ')[0] : [];
    });
  });
}
