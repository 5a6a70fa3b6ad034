import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { forecastVolatility, ownMisses, plainVolatility } from '../../src/main/analysis/odds/volatility';
import { mean, percentile, roundTo } from '../../src/main/analysis/statistics';
import { study } from '../../src/main/analysis/study';
import { withVolatility } from '../../src/main/dossier/forecast';
import { readPriceFile } from '../../src/main/sources/files/price-file';
import { FITTED_UNTIL } from '../../src/shared/dossier/forecast';
import { testData } from '../../test/support/test-data';

const OUTPUT = join(import.meta.dirname, '../../src/main/analysis/odds/fitted.ts');
const HORIZONS = [1, 2, 5, 10, 21, 63, 252];
const SHARES = [
  0.002, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.975,
  0.99, 0.998,
];

/** The stocks of `prices` alone, which leaves `universe` and every coin unseen. */
function stocks() {
  const asOfMs = Date.parse(FITTED_UNTIL) - 1;
  return readdirSync(testData('prices'))
    .filter((name) => !/-USD|^\^/.test(name))
    .map((name) => {
      const options = { name, symbol: name.replace('.csv', ''), asOfMs, nowMs: asOfMs };
      return study(readPriceFile(readFileSync(testData('prices', name)), options).candles, '1d');
    });
}

/** Every third bar from the 60th, with the log prices of the bars that followed, from its close. */
function casesOf(studies, sessions: number) {
  return studies.flatMap((whole) => {
    const cases = [];
    const logs = (field) => Float64Array.from(whole.candles, (candle) => Math.log(candle[field]));
    const [highs, lows, closes] = ['high', 'low', 'close'].map(logs);
    for (let index = 59; index + sessions < closes.length; index += 3) {
      const after = (series) => series.subarray(index + 1, index + 1 + sessions);
      const [start, moved] = [closes[index], closes[index + sessions] - closes[index]];
      cases.push({ history: { ...whole, index }, start, moved, highs: after(highs), lows: after(lows) });
    }
    return cases;
  });
}

/** The likeliest weights if returns follow a Laplace curve, whose tails let no crash decide the fit. */
function fitWeights(cases, sessions: number): number[] {
  const alone = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const parts = cases.map(({ history }) =>
    alone.map((weights) => plainVolatility(history, 'stock', sessions, weights)),
  );
  const loss = ([week, month, quarter]) => {
    let [logs, misses] = [0, 0];
    for (const [at, part] of parts.entries()) {
      const deviation =
        (1 - week - month - quarter) * part[0] + week * part[1] + month * part[2] + quarter * part[3];
      logs += Math.log(deviation);
      misses += Math.abs(cases[at].moved) / deviation;
    }
    return logs / parts.length + Math.log(misses / parts.length);
  };
  let best = { weights: [0.2, 0.2, 0.2], loss: Infinity };
  for (let last; last !== best;) {
    last = best;
    for (const [from, to] of [0, 1, 2, 3].flatMap((one) => [0, 1, 2, 3].map((other) => [one, other]))) {
      const weights = best.weights.map((weight, at) =>
        roundTo(weight + 0.02 * (Number(at === to) - Number(at === from)), 2),
      );
      if (Math.min(...weights) < 0 || weights[0] + weights[1] + weights[2] > 0.95) continue;
      const tried = { weights, loss: loss(weights) };
      if (tried.loss < best.loss) best = tried;
    }
  }
  return best.weights;
}

/** An assumed drift is never the true one, so the curve is widened until its 80% range holds 80% of these very cases. */
function spreadFor(centred: number[], fromAssumed: number[]): number {
  const [low, high] = [percentile(centred, 0.1), percentile(centred, 0.9)];
  return percentile(
    fromAssumed.map((moved) => moved / (moved < 0 ? low : high)),
    0.8,
  );
}

function fitHorizon(studies, sessions: number) {
  const cases = casesOf(studies, sessions);
  const weights = fitWeights(cases, sessions);
  const misses = cases.map(({ history }) => ownMisses(history, 'stock', sessions, weights));
  const usualMiss = roundTo(
    mean(misses.map((own) => own.mean * own.cases)) / mean(misses.map((own) => own.cases)),
    3,
  );
  const deviations = cases.map(({ history }) =>
    forecastVolatility(history, 'stock', sessions, { weights, usualMiss }),
  );
  // These stocks are survivors, so their mean rise is taken out of every path.
  const drift = mean(cases.map(({ moved }, at) => moved / deviations[at]));
  const closes = cases.map(({ moved }, at) => moved / deviations[at] - drift);
  const spread = spreadFor(
    closes,
    cases.map(({ moved }, at) => {
      const assumed = withVolatility({ market: 'stock', price: 1, sessions }, deviations[at]).drift;
      return (moved - assumed) / deviations[at];
    }),
  );
  const quantiles = (values) => SHARES.map((share) => roundTo(spread * percentile(values, share), 3));
  const furthest = (field, side) =>
    cases.map((one, at) =>
      one[field].reduce(
        (most, price, bar) =>
          Math.max(most, side * ((price - one.start) / deviations[at] - (drift * (bar + 1)) / sessions)),
        -Infinity,
      ),
    );
  return {
    sessions,
    weights,
    usualMiss,
    closes: quantiles(closes),
    falls: quantiles(furthest('lows', -1)),
    rises: quantiles(furthest('highs', 1)),
  };
}

it('fits the forecast on the stocks before 2022', async () => {
  const studies = stocks();
  const horizons = HORIZONS.map((sessions) => fitHorizon(studies, sessions));
  for (const { closes } of horizons) expect(closes).toEqual(closes.toSorted((a, b) => a - b));
  const source = `// Written by \`npm run fit\` from ${studies.length} stocks up to 2021. Edit bench/fit/odds.fit.ts, not this file.

export const SHARES = ${JSON.stringify(SHARES)};

export const FITTED_HORIZONS = ${JSON.stringify(horizons)};`;
  writeFileSync(OUTPUT, await format(source, { ...(await resolveConfig(OUTPUT)), filepath: OUTPUT }));
});
