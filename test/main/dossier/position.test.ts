import { describe, expect, it, onTestFinished } from 'vitest';
import { dataOf } from '../../../src/main/hosts/cli/mcp/answers/data';
import { DAY_MS } from '../../../src/shared/time';
import { startMarketServer } from '../../support/market-server';
import { startPanel } from '../../support/scripted-panel';
import { debateToEnd } from '../../support/test-core';
import { NOW, portfolioUnder, trades } from '../portfolio/stored/support';

/** Weekdays up to the day before `NOW`. The last close is `last`, and `swing` gives each day's distance from it. */
function candles(last: number, swing: (daysBack: number) => number) {
  const days = Array.from({ length: 800 }, (_, back) => Date.parse('2026-12-09') - back * DAY_MS)
    .filter((time) => ![0, 6].includes(new Date(time).getUTCDay()))
    .map((time, back) => {
      const close = last * (1 + 0.01 * swing(back));
      return { time, open: close, high: close * 1.01, low: close * 0.99, close, volume: 1e6 };
    });
  return days.reverse();
}

const ROWS = [
  '2025-06-02,BUY,NVDA,519,151.13',
  '2026-03-02,BUY,NVDA,173,186.61',
  '2025-06-02,BUY,AAPL,400,95',
  '2025-06-02,BUY,HP,1000,45',
];

async function owner(rows = ROWS, debated = ['AAPL', 'HP']) {
  const server = await startMarketServer({
    now: NOW,
    candles: {
      NVDA: candles(200, Math.sin),
      AAPL: candles(100, (back) => Math.sin(back * 2.3)),
      HP: candles(50, Math.sin),
    },
  });
  onTestFinished(server.close);
  const { core, portfolio } = portfolioUnder('us', { mirror: server.url });
  core.settings.update({ account: { ...core.settings.get().account, capital: '800000' } });
  await portfolio.import([trades('a.csv', ...rows)]);
  for (const symbol of debated) await core.debates.research({ symbol });
  server.requests.length = 0;
  async function position(request = {}) {
    const { dossier } = await core.debates.research({ symbol: 'NVDA', asOf: '2026-12-09', ...request });
    const own = dossier.facts.filter(({ id }) => id.startsWith('held'));
    return {
      values: Object.fromEntries(own.map(({ id, value }) => [id, value])),
      labels: own.map(({ label }) => label),
      gaps: dossier.missing.map(({ what }) => what).filter((what) => /position|Other holdings/.test(what)),
    };
  }
  return { core, server, position };
}

describe('the position', () => {
  it('is given as its weight, gain, term and overlap', async () => {
    const { values, gaps } = await (await owner()).position();
    expect(values).toEqual({
      // 692 shares at 200, which cost 78,436.47 and 32,283.53.
      held: 17.3,
      'held.gain': 25,
      'held.long_term': 75,
      // From the next session, 10 December, to 3 March.
      'held.days_to_long': 83,
      // Apple is in technology too, and HP's prices are NVIDIA's at a quarter.
      'held.sector': 5,
      'held.correlated': 6.25,
    });
    expect(gaps).toEqual([]);
  });

  it('asks no service about the other holdings, and takes an unknown one for unknown', async () => {
    const { position, server } = await owner(ROWS, ['HP']);
    const { values, labels, gaps } = await position();
    expect(values).not.toHaveProperty(['held.sector']);
    expect(gaps).toEqual(['Other holdings in its sector']);
    expect(labels).toContain('Other holdings that move with it, share of capital (at least)');
    expect(server.requests.filter(({ path }) => /\/(AAPL|HP)$/.test(path) && path.includes('/v8/'))).toEqual(
      [],
    );
  });

  it('knows no purchase after the as-of time, and tells the overlap of what is not held', async () => {
    const { position } = await owner(['2026-12-10,BUY,NVDA,5,200', ROWS[2]], ['AAPL']);
    expect(await position()).toMatchObject({
      values: { 'held.sector': 5 },
      labels: [expect.any(String)],
      gaps: [],
    });
  });

  it("is not told in amounts in MCP's notes on the data", async () => {
    const { dossier } = await (await owner(ROWS, [])).core.debates.research({ symbol: 'NVDA' });
    expect(dossier.notes.join()).toContain('692');
    expect(dataOf(dossier).notes.join()).not.toContain('692');
  });

  it.each(['bull-bear', 'war-room'])(
    'reaches the prompts of %s with no amount, and no export',
    async (format) => {
      const { core } = await owner(ROWS, ['HP']);
      const model = await startPanel();
      const { id } = await debateToEnd(core, {
        symbol: 'NVDA',
        asOf: '2026-12-09',
        format,
        ...model.seated,
        devil: true,
      });
      const prompts = model.prompts().join('\n');
      expect(prompts).toContain('held.gain: Gain on the position = 25.0%');
      expect(prompts).not.toMatch(
        /(?<![\d.,])(692|519|173|151\.13|186\.61|138,?400|110,?720|800,?000|27,?680)\b(?!\.\d)/,
      );
      expect(core.exports.session(id, 'json', false).text).not.toMatch(/held\.|the position"|Other holdings/);
      expect(core.exports.session(id, 'json', true).text).toContain('held.gain');
    },
  );
});
