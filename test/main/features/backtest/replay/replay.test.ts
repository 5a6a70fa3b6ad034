import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { importSeries } from '../../../../../src/main/features/prices/series';
import { debateByRules } from '../../../../../src/main/debate/round-loop';
import { HOUR_MS, isoDate } from '../../../../../src/shared/time';
import { generatedCandles, toCsv } from '../../../../support/generated-candles';
import { startMarketServer } from '../../../../support/market-server';
import { inventedPast, load, outcomeOf, replayOn } from '../../../../support/replays';
import { asFile, onGenerated, testCore } from '../../../../support/test-core';
import { hasTestData, testData } from '../../../../support/test-data';

const FORMATS = ['bull-bear', 'war-room'] as const;
const NOW = '2026-01-01';

/** Returns the replayed sessions. */
async function expectSameAsDebates(core, request, replay, indexes: number[]) {
  const sessions = [];
  for (const index of indexes) {
    const { session } = await replay.open(index);
    const prepared = await core.debates.prepare({ ...request, asOf: session.asOf.slice(0, 10) });
    const [debate] = prepared.sessions;
    expect({ ...session.dossier, notes: [] }).toEqual({
      ...debate.dossier,
      notes: [],
      turningPoints: undefined,
    });
    sessions.push(replay.decide(session));
    expect(outcomeOf(sessions.at(-1))).toEqual(
      outcomeOf(debateByRules({ ...debate, terms: { ...debate.terms, onSleeve: true } })),
    );
  }
  return sessions;
}

const fromCandles = (symbol: string, candles) => ({ symbol, file: asFile('prices.csv', toCsv(candles)) });

describe('a replay of a file', () => {
  it.each(FORMATS.flatMap((format) => ['ACME', 'ACME/USDT'].map((symbol) => [format, symbol])))(
    'equals a %s on %s as of each date, with series and headlines',
    async (format, symbol) => {
      const core = testCore({ now: NOW });
      const request = { ...load(core, inventedPast(symbol)), format, capital: '50000' };
      const indexes = [59, 80, 100, 130, 160, 190, 220, 250, 290, 330, 370, 419];
      const sessions = await expectSameAsDebates(core, request, await replayOn(core, request), indexes);
      const ids = sessions.at(-1).dossier.facts.map(({ id }) => id);
      expect(ids).toEqual(expect.arrayContaining(['fear_greed', 'news.sentiment', 'curve.spread']));

      expect(new Set(sessions.map(({ verdict }) => verdict.action)).size).toBeGreaterThan(1);
    },
  );

  it('builds longer bars as a debate does, where rows are missing too', async () => {
    const core = testCore({ now: NOW });
    const hours = generatedCandles({ count: 24 * 64, timeframe: '1h' as never });
    const gapped = hours.filter(({ time }) => time !== hours[0].time + (24 * 62 - 1) * HOUR_MS);
    const request = { ...fromCandles('ACME/USDT', gapped), timeframe: '1d' };
    const sessions = await expectSameAsDebates(core, request, await replayOn(core, request), [60, 61, 62]);
    expect(sessions.map(({ dossier }) => dossier.bars.count)).toEqual([61, 61, 63]);
  });

  it('does not learn from later weekends that the asset is a coin', async () => {
    const core = testCore({ now: NOW });
    const early = generatedCandles({ count: 80, weekdaysOnly: true });
    const request = fromCandles('ACME', [...early, ...generatedCandles({ start: '2023-04-22' })]);
    const sessions = await expectSameAsDebates(core, request, await replayOn(core, request), [70, 400, 75]);
    expect(sessions.map(({ dossier }) => dossier.instrument.assetClass)).toEqual([
      'stock',
      'crypto',
      'stock',
    ]);
  });

  it('holds nothing, is marked as a backtest, and begins at the 60th bar', async () => {
    const replay = await replayOn(testCore(), { ...onGenerated('ACME'), capital: '1000', held: '100' });
    const { session } = await replay.open(replay.firstIndex);
    expect(session.terms).toMatchObject({ held: null, startedBy: 'backtest', off: [], blind: false });
    await expect(replay.open(replay.firstIndex - 1)).rejects.toThrow('needs at least 60 bars');
  });
});

describe('a replay of a symbol', () => {
  it.each([
    ['NVDA', 'war-room'],
    ['ETH/USDT', 'bull-bear'],
  ])('equals an offline debate on %s, and asks nothing once it is open', async (symbol, format) => {
    const stocks = { NVDA: { name: 'NVIDIA Corporation', splits: [{ date: '2025-06-10', ratio: 10 }] } };
    const server = await startMarketServer({ now: NOW, stocks });
    onTestFinished(server.close);
    const env = { ROSTRUM_SEC_CONTACT: 'trader@example.com' };
    const core = testCore({ mirror: server.url, now: NOW, env });
    const request = { symbol, format } as never;
    // A debate leaves a benchmark, filings and series in the cache.
    await core.debates.research({ ...(request as object), asOf: '2025-10-01' } as never);
    const replay = await replayOn(core, request, { fromMs: Date.parse('2025-03-01') });
    const asked = server.requests.length;

    const indexes = ['2025-03-03', '2025-06-09', '2025-06-10', '2025-10-01', '2025-12-30'].map((date) =>
      replay.candles.findIndex(({ time }) => isoDate(time) === date),
    );
    const offline = testCore({ home: core.host.home, now: NOW, env });
    const sessions = await expectSameAsDebates(offline, request, replay, indexes);
    expect(sessions.map(({ dossier }) => dossier.bars.count)).toEqual(indexes.map(() => 1000));
    expect(sessions[3].dossier.facts.map(({ id }) => id)).toContain('correlation.30d');
    expect(server.requests).toHaveLength(asked);
  });
});

describe.skipIf(!hasTestData)(
  'on real prices, series and headlines',
  () => {
    const real = (folder: string, name: string) => asFile(name, readFileSync(testData(folder, name)));

    it.each([
      ['NVDA', 'NVDA.csv', 'NVDA.csv', 'cnn-fear-greed.csv'],
      ['BTC/USDT', 'BTC-USDT.csv', 'BTC.csv', 'crypto-fear-greed.csv'],
    ])('skipping the figure check changes no verdict on %s', async (symbol, prices, news, mood) => {
      const core = testCore();
      const files = [real('sentiment', mood), real('macro', 'T10Y2Y.csv'), real('macro', 'DCOILWTICO.csv')];
      importSeries(core.series, { files }, core.clock.now());
      for (const format of FORMATS) {
        const request = { symbol, format, file: real('prices', prices), news: real('news', news) };
        const replay = await replayOn(core, request);
        const { length } = replay.candles;
        for (let index = length - 2000; index < length; index += 67) {
          const { session } = await replay.open(index);
          expect(outcomeOf(replay.decide(session))).toEqual(outcomeOf(debateByRules(session)));
          const lean = await replay.open(index, { factsOnly: true });
          expect(outcomeOf(replay.decide(lean.session))).toEqual({
            ...outcomeOf(replay.decide(session)),
            sizing: null,
          });
        }
        await expectSameAsDebates(core, request, replay, [length - 600]);
      }
    });
  },
  60_000,
);
