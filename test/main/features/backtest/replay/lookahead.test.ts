import { describe, expect, it } from 'vitest';
import { withCountedRates } from '../../../../../src/main/debate/base-rates/base-rates';
import { oddsOf } from '../../../../../src/main/debate/odds/odds';
import { decideByRules } from '../../../../../src/main/debate/round-loop';
import { forecastOf } from '../../../../../src/main/dossier/forecast';
import { BacktestStore } from '../../../../../src/main/features/backtest/backtest-store';
import { scoredOf } from '../../../../../src/main/features/backtest/decision';
import { EdgeBook } from '../../../../../src/main/features/record/learning/edges';
import { indexFacts } from '../../../../../src/shared/dossier/dossier';
import { findLookahead } from '../../../../support/lookahead';
import { inventedPast, promptsOf, replayOn } from '../../../../support/replays';
import { backtestToEnd, debateOf, linesOf } from '../support';

const CUT = 300;
const UP_TO_CUT = [59, CUT - 4, CUT];

const watching =
  (indexes: number[], asked = {}, options = {}) =>
  async (core, request) => {
    const replay = await replayOn(core, { ...request, ...asked }, options);
    const seen = {};
    for (const index of indexes) {
      const { session } = await replay.open(index);
      seen[`dossier ${index}`] = session.dossier;
      seen[`decision ${index}`] = replay.decide(session).verdict;
      seen[`prompts ${index}`] = promptsOf(session);
    }
    return seen;
  };

describe('rewriting the future', () => {
  it.each([
    ['ACME', 'war-room', false],
    ['ACME', 'bull-bear', false],
    ['ACME/USDT', 'war-room', false],
    ['ACME/USDT', 'bull-bear', true],
  ])('changes nothing earlier for %s in a %s (blind: %s)', async (symbol, format, blind) => {
    const leaks = await findLookahead(inventedPast(symbol), CUT, watching(UP_TO_CUT, { format }, { blind }));
    expect(leaks).toEqual([]);
  });

  it.each(['ACME', 'ACME/USDT'])(
    'changes no base rate of %s, unless it counts outcomes not yet known',
    async (symbol) => {
      const counting = async (core, request) => {
        // No pool is kept for this horizon, so every count is the asset's own.
        const replay = await replayOn(core, { ...request, format: 'war-room', devil: true, horizonDays: 10 });
        const { session, research } = await replay.open(CUT);
        expect(Object.keys(session.dossier.baseRates).length).toBeGreaterThan(3);
        const { bars } = research;
        const early = { ...bars, last: bars.candles[bars.index + 5] };
        const cheat = await withCountedRates(
          { ...research, bars: early, daily: early },
          session.terms,
          core.series,
        );
        return { honest: session.dossier.baseRates, 'five bars early': cheat.baseRates };
      };
      expect(await findLookahead(inventedPast(symbol), CUT, counting)).toEqual(['five bars early']);
    },
  );

  it.each([
    ['ACME', 'war-room'],
    ['ACME/USDT', 'bull-bear'],
  ])('changes no odds of a backtest of %s in a %s, nor what it had learned', async (symbol, format) => {
    const learning = async (core, { file, news }) => {
      const assets = [{ file: { ...file, name: `${symbol.replace('/', '-')}.csv` } }];
      const { id, rows } = await backtestToEnd(core, { assets, news: [news], format });
      const [lines, last] = [await linesOf(core, id), CUT - UP_TO_CUT[0]];
      const { terms } = await debateOf(core, id, rows[last]);
      expect(terms.learned.edges[0].count).toBeGreaterThan(10);
      expect(lines.slice(0, last).filter(({ odds }) => odds?.right).length).toBeGreaterThan(20);
      // A learner that is told of each outcome on the day of its call.
      const hasty = new EdgeBook();
      const decisions = new BacktestStore(core.database).decisions(id, 0).slice(0, last + 1);
      for (const call of decisions.flatMap(scoredOf)) hasty.add({ ...call, action: 'BUY', baseChance: 0.5 });
      return {
        odds: lines.slice(0, last + 1),
        learned: terms.learned,
        'learned early': hasty.edges(decisions[0].call),
        'later odds': lines.slice(last + 1),
      };
    };
    const past = inventedPast(symbol, { count: CUT + 30 });
    expect(await findLookahead(past, CUT, learning)).toEqual(['learned early', 'later odds']);
  });

  it('catches a forecast that measures the volatility one bar late', async () => {
    const peeking = async (core, request) => {
      const { session, research } = await (await replayOn(core, request)).open(CUT);
      const { dossier, terms } = session;
      const oddsAt = (index) => {
        const bars = { ...research.bars, index };
        const subject = { ...dossier, bars, daily: bars, asOfMs: Date.parse(dossier.asOf), horizonDays: 30 };
        const forecast = forecastOf(subject, indexFacts(dossier.facts));
        return oddsOf({ action: 'BUY', plan: null }, { ...dossier, forecast }, terms);
      };
      expect(oddsAt(CUT).range).toEqual(decideByRules(session).verdict.odds.range);
      return { honest: oddsAt(CUT), peeking: oddsAt(CUT + 1) };
    };
    expect(await findLookahead(inventedPast('ACME'), CUT, peeking)).toEqual(['peeking']);
  });

  it('does change what comes after', async () => {
    expect(await findLookahead(inventedPast('ACME'), CUT, watching([CUT + 1]))).toEqual([
      `dossier ${CUT + 1}`,
      `decision ${CUT + 1}`,
      `prompts ${CUT + 1}`,
    ]);
  });

  it('catches an agent that reads the next bar, or a later value of a series', async () => {
    const cheat = async (core, request) => {
      const { session, research } = await (await replayOn(core, request)).open(CUT);
      const { candles, index, last } = research.bars;
      const { latest, points } = core.series.at('cnn-fear-greed', Date.parse(session.asOf));
      return {
        'honest vote': last.close / candles[index - 1].close,
        'vote on the next bar': candles[index + 1].close / last.close,
        'vote on the next mood': points[points.indexOf(latest) + 1].value,
      };
    };
    expect(await findLookahead(inventedPast('ACME'), CUT, cheat)).toEqual([
      'vote on the next bar',
      'vote on the next mood',
    ]);
  });
});
