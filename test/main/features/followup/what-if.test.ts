import { describe, expect, it } from 'vitest';
import type { Core } from '../../../../src/main/app/core';
import { indexFacts } from '../../../../src/shared/dossier/dossier';
import type { Session } from '../../../../src/shared/debate/session';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { THREE_LOSERS, harvestToEnd, onList } from '../../../support/harvest';
import { stories, withHeadlines } from '../../../support/headline-file';
import { storeAgain } from '../../../support/stored-sessions';
import { asFile, debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';
import { COIN, STOCK, withModel } from '../review/sessions';

async function whatIf(core: Core, { id }: { id: string }, changes = {}) {
  const { whatIfs } = core.followUps;
  return untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, ...changes })));
}

const valuesOf = ({ dossier }: Session) =>
  Object.fromEntries(dossier.facts.map(({ id, value }) => [id, value]));
const NEWS = withHeadlines(stories(9, 'beats forecasts and raises its outlook'));

describe('with nothing changed', () => {
  it.each([
    ['bull against bear', COIN],
    ['a war room with news', NEWS],
  ])('%s comes to the same verdict, and is linked but never scored', async (_, request) => {
    const core = testCore();
    const original = await debateToEnd(core, request);
    const rerun = await whatIf(core, original, { move: 0 });
    expect([rerun.verdict, rerun.rounds]).toEqual([original.verdict, original.rounds]);
    expect(rerun.terms.hypothetical).toEqual({ of: original.id, changes: [] });
    expect(core.followUps.view(original.id).whatIfs).toMatchObject([{ id: rerun.id }]);
    expect((await core.record.about(rerun.id)).call).toEqual({ excluded: 'A what-if is never scored.' });
  });

  it('a model debate does too, from its stored replies', async () => {
    const { core, model } = await withModel();
    const original = await debateToEnd(core, { ...NEWS, ...model.seated });
    const calls = model.requests.length;
    expect((await whatIf(core, original)).verdict).toEqual(original.verdict);
    expect(model.requests).toHaveLength(calls);
  });
});

describe('a price move', () => {
  it.each([
    ['ACME', 'war-room', -10],
    ['BTC/USDT', 'bull-bear', 25],
  ])(
    'on %s gives what a file with that bar gives, and nothing of the real next bar',
    async (symbol, format, move) => {
      const core = testCore();
      const candles = generatedCandles({ count: 420, weekdaysOnly: symbol === 'ACME' });
      const [last, next] = candles.slice(399);
      const on = (bars) => ({ symbol, format, file: asFile('prices.csv', toCsv(bars)), learning: false });
      const original = await debateToEnd(core, {
        ...on(candles),
        asOf: new Date(last.time).toISOString().slice(0, 10),
      });
      const rerun = await whatIf(core, original, { move });

      const close = (last.close * (100 + move)) / 100;
      const bar = {
        ...next,
        open: last.close,
        close,
        high: Math.max(close, last.close),
        low: Math.min(close, last.close),
        volume: 0,
      };
      const real = await debateToEnd(core, on([...candles.slice(0, 400), bar]));
      expect(valuesOf(rerun)).toEqual(valuesOf(real));
      expect(rerun.dossier.regime).toEqual(real.dossier.regime);
      expect(rerun.verdict).toMatchObject({ action: real.verdict.action, plan: real.verdict.plan });
      expect(rerun.asOf).toBe(original.asOf);
      expect(rerun.dossier.facts.filter(({ knownAt }) => knownAt > original.asOf)).toEqual([]);
      expect(core.sessions.chart(rerun.id).candles.slice(-2)).toMatchObject([
        { close: last.close },
        { time: rerun.dossier.supposed.barTime, close },
      ]);
      expect((await core.review.aftermath(rerun.id)).candles).toEqual([]);
      // A figure that is taken on trust has one mark over its whole sentence.
      const marks = rerun.rounds.flatMap(({ statements }) =>
        statements.flatMap(({ points }) => points.flatMap((point) => point.marks)),
      );
      expect(
        new Set(marks.map(({ status, start, end }) => status === 'verified' && end - start < 20)),
      ).toEqual(new Set([true]));
    },
  );

  it('moves the daily facts of an hourly debate too', async () => {
    const core = testCore();
    const original = await debateToEnd(
      core,
      onGenerated('BTC/USDT', { timeframe: '1h', count: 1450, noise: 0.004 }),
    );
    const [before, after] = [valuesOf(original), valuesOf(await whatIf(core, original, { move: -10 }))];
    expect(after['price.close']).toBeCloseTo(before['price.close'] * 0.9);
    expect(after['daily.close']).toBe(after['price.close']);
    expect(after['change.1d']).toBeCloseTo((after['price.close'] / before['daily.close'] - 1) * 100);
  });

  it('takes the P/E along, and says what it kept', async () => {
    const core = testCore();
    const source = await debateToEnd(core, NEWS);
    const company = Object.entries({
      'company.pe': 30,
      'company.earnings_growth': 10,
      'company.peg': 3,
      'peers.pe': 22,
      'peers.score': -1,
    });
    const facts = [
      ...source.dossier.facts,
      ...company.map(([id, value]) => ({ ...source.dossier.facts[1], id, label: id, value })),
    ];
    const rerun = await whatIf(core, { id: storeAgain(core, source, { dossier: { facts } }) }, { move: -50 });
    expect(valuesOf(rerun)).toMatchObject({
      'company.pe': 15,
      'company.peg': 1.5,
      'peers.score': 1,
      'news.sentiment': valuesOf(source)['news.sentiment'],
    });
    expect(rerun.dossier.notes[1]).toMatch(
      /Worked out again.*company\.pe.*Kept as they were.*the News desk's facts/,
    );
  });
});

describe('a changed fact', () => {
  it("is the user's assumption, and what follows from it is worked out again or named", async () => {
    const core = testCore();
    const original = await debateToEnd(core, STOCK);
    const rerun = await whatIf(core, original, { facts: { 'var.1d': -8 } });
    const facts = indexFacts(rerun.dossier.facts);
    expect(facts.get('var.1d')).toMatchObject({ value: -8, assumed: true, source: 'you, in this what-if' });
    expect(facts.get('var.10d').value).toBeCloseTo(-25.3, 1);
    expect(facts.get('size.var').value).toBe(25);
    expect(rerun.dossier.notes[1]).toMatch(/Kept, though.*CVaR/);
    expect(rerun.rounds[0].statements[0]).toMatchObject({
      agent: 'risk',
      vote: 'HOLD',
      thesis: { text: expect.stringContaining('I cut the size') },
    });
  });

  it('is marked in every prompt, and no model scores the headlines over it', async () => {
    const { core, model } = await withModel();
    const original = await debateToEnd(core, NEWS);
    const rerun = await whatIf(core, original, { facts: { 'news.sentiment': -0.9 }, ...model.seated });
    expect(valuesOf(rerun)['news.sentiment']).toBe(-0.9);
    expect(rerun.terms.hypothetical.changes).toContain('Other voices speak');
    expect(new Set(model.prompts().map((prompt) => prompt.includes('This is HYPOTHETICAL')))).toEqual(
      new Set([true]),
    );
  });
});

it('counts the votes under other weights', async () => {
  const core = testCore();
  const original = await debateToEnd(core, STOCK);
  const rerun = await whatIf(core, original, { weights: { Risk: 0, trader: 60 } });
  expect(rerun.verdict.panel.final.votes).toMatchObject([{ agent: 'trader', weight: 60 }]);
  expect(rerun.terms.hypothetical.changes).toEqual(['Risk weighs 0, not 20', 'Trader weighs 60, not 15']);
});

it('refuses what it cannot do, and stores nothing', async () => {
  const core = testCore();
  const [coin, harvest] = [await debateToEnd(core, COIN), await harvestToEnd(core, onList(THREE_LOSERS))];
  const rerun = await whatIf(core, coin, { move: 1 });
  const refusals = [
    [coin, { facts: { rsi: 50 } }, 'no fact "rsi"'],
    [coin, { facts: { 'rsi.14': 120 } }, 'from 0 to 100'],
    [coin, { facts: { horizon: 3 } }, "can't be changed"],
    [coin, { facts: { 'price.close': 0 } }, 'above 0'],
    [coin, { facts: { 'price.close': 9 }, move: 5 }, 'not both'],
    [coin, { weights: { bull: 2 } }, 'earn their weights'],
    [rerun, { move: 1 }, 'start from its original'],
    [harvest, { move: -10 }, 'needs the trades behind the lots'],
  ] as const;
  for (const [session, changes, why] of refusals)
    await expect(whatIf(core, session, changes)).rejects.toThrow(why);
  expect(core.sessions.list()).toHaveLength(3);
});

it("takes a role of your own and a devil's advocate from the session", async () => {
  const { core, model } = await withModel(() => '{"answer":"It has risen."}');
  const role = {
    name: 'Drifter',
    goal: 'Follow the month.',
    leaning: 'neutral',
    sees: ['prices'],
    model: null,
    weight: 10,
  };
  const roster = { name: 'Mine', specialists: ['risk', 'trader'], roles: [role] };
  const original = await debateToEnd(core, { ...STOCK, roster, devil: true });
  const { id } = original;
  const { replies } = await core.followUps.thesis({ id, action: 'BUY', text: 'It will rise.' });
  expect(replies.map(({ seat }) => seat)).toEqual(['risk', 'trader', 'Drifter']);
  const devil = await core.followUps.ask({ id, seat: 'devil', text: 'Why?' });
  expect(devil.replies[0].sections[1].lines[0]).toContain('Its stance is assigned');

  await core.followUps.ask({ id, seat: 'drifter', text: 'What of the RSI?', ...model.seated });
  expect(model.prompts()[0]).toMatch(/Follow the month[^]*\nchange\.30d: /);
  expect(model.prompts()[0]).not.toContain('rsi.14: ');

  expect((await whatIf(core, original)).verdict).toEqual(original.verdict);
  const { verdict } = await whatIf(core, original, { weights: { drifter: 90 } });
  expect(verdict.panel.final.votes.at(-1)).toMatchObject({ agent: 'Drifter', weight: 90 });
});
