import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format as prettify, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { mean, roundTo } from '../../src/main/analysis/statistics';
import { kindKey, type FittedEdge } from '../../src/main/debate/odds/call-kind';
import { baseChance } from '../../src/main/debate/odds/right';
import { importSeries } from '../../src/main/features/prices/series';
import { callOf } from '../../src/main/features/record/scoring/call-of';
import { outcomeOf, resultOf } from '../../src/main/features/record/scoring/outcome';
import { Z_95, blockBootstrap } from '../../src/main/features/record/statistics/bootstrap';
import { DatedSums } from '../../src/main/features/record/statistics/dated-sums';
import { symbolFromFileName } from '../../src/main/sources/files/price-file';
import { PRESETS } from '../../src/shared/choices';
import { FITTED_UNTIL } from '../../src/shared/dossier/forecast';
import { RostrumError } from '../../src/shared/errors';
import { DEFAULT_COSTS } from '../../src/shared/record/costs';
import { replayOn } from '../../test/support/replays';
import { asFile, testCore } from '../../test/support/test-core';
import { testData } from '../../test/support/test-data';

const OUTPUT = join(import.meta.dirname, '../../src/main/debate/odds/fitted-edges.ts');
const LAST_MS = Date.parse(FITTED_UNTIL) - 1;
const SIDES = ['BUY', 'SELL'] as const;
/** Bars between decisions. Closer ones would overlap too much to tell more. */
const EVERY = { stock: 11, crypto: 2 };

const filesIn = (folder: string, holds = (_name: string) => true) =>
  readdirSync(testData(folder))
    .filter(holds)
    .sort()
    .map((name) => asFile(name, readFileSync(testData(folder, name), 'utf8')));

/** The stocks of `prices`, and Bitcoin and Ether, which leaves `universe` and the other coins unseen. */
const isFitted = (name: string) => !/-USDT|^\^/.test(name);

/** One asset's verdicts, each with how far a BUY and a SELL on that day did better than their base chance. */
async function casesOf(core, request) {
  const replay = await replayOn(core, request, { toMs: LAST_MS });
  const cases = [];
  const every = EVERY[replay.instrument.assetClass];
  for (let index = replay.firstIndex; index < replay.candles.length; index += every) {
    const opened = await replay.open(index, { factsOnly: true }).catch((error) => {
      if (!(error instanceof RostrumError)) throw error;
    });
    const forecast = opened?.session.dossier.forecast;
    const call = forecast && callOf(replay.decide(opened.session), []);
    const outcome = call && outcomeOf(call, replay.traded, LAST_MS);
    if (!outcome) continue;
    const surplusOf = (side) =>
      Number(resultOf(side, outcome.change, DEFAULT_COSTS) === 'right') - baseChance(side, forecast);
    cases.push({ call, BUY: surplusOf('BUY'), SELL: surplusOf('SELL') });
  }
  return cases;
}

/**
 * Each call is measured against making that call on every date of the same asset, so that a survivor's rise is in
 * both. A single year's dates would not do: the rise that prompted a BUY would count in its yardstick, and even on
 * random walks that makes following a trend look worse than chance.
 */
function edgeOf(assets, side: (typeof SIDES)[number]): FittedEdge | null {
  const data = new DatedSums();
  let calls = 0;
  for (const cases of assets) {
    const always = mean(cases.map((one) => one[side]));
    for (const { call, [side]: surplus } of cases) {
      const made = Number(call.action === side);
      data.add(call.madeAtMs, call.horizonDays, [made * (surplus - always), made, surplus - always, 1]);
      calls += made;
    }
  }
  const gap = blockBootstrap(data, ([own, made, all, dates]) => own / made - all / dates);
  if (!gap?.interval) return null;
  // As many tosses of a coin as would give an interval of that width.
  const worth = (Z_95 / (gap.interval.high - gap.interval.low)) ** 2;
  return { calls, worth: Math.round(Math.min(calls, worth)), edge: roundTo(gap.value, 4) };
}

it("fits the edge of the rule agents' calls before 2022", async () => {
  const core = testCore({ now: new Date().toISOString() });
  importSeries(core.series, { files: [...filesIn('macro'), ...filesIn('sentiment')] }, core.clock.now());
  const files = filesIn('prices', isFitted);
  const kinds = new Map<string, unknown[]>();
  for (const preset of PRESETS) {
    core.settings.update({ rules: { ...core.settings.get().rules, preset } });
    for (const format of ['bull-bear', 'war-room']) {
      for (const file of files) {
        const cases = await casesOf(core, { symbol: symbolFromFileName(file.name), file, format });
        const key = kindKey(cases[0].call);
        kinds.set(key, [...(kinds.get(key) ?? []), cases]);
      }
    }
  }
  expect(kinds.size).toBe(8);
  const edges = [...kinds.keys()]
    .sort()
    .flatMap((key) => SIDES.map((side) => [`${key} ${side}`, edgeOf(kinds.get(key), side)]))
    .filter(([, edge]) => edge);
  const source = `// Written by \`npm run fit\` from ${files.length} assets up to 2021. Edit bench/fit/edge.fit.ts, not this file.

import type { FittedEdge } from './call-kind';

export const FITTED_EDGES: Record<string, FittedEdge> = ${JSON.stringify(Object.fromEntries(edges))};`;
  writeFileSync(OUTPUT, await prettify(source, { ...(await resolveConfig(OUTPUT)), filepath: OUTPUT }));
});
