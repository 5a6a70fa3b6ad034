import { describe, expect, it } from 'vitest';
import { systemPrompt as sidesPrompt, jurorPrompts } from '../../../src/main/debate/bull-bear/prompts';
import { voteByRules } from '../../../src/main/debate/bull-bear/rule-jurors';
import { FORMATS } from '../../../src/main/debate/formats';
import { bearingOf } from '../../../src/main/debate/lean/bearing';
import { sellThreshold, SHORT_OF_A_SELL } from '../../../src/main/debate/lean/drift';
import { SPANS } from '../../../src/main/debate/lean/spans';
import { debateByRules } from '../../../src/main/debate/round-loop';
import { openingPrompts } from '../../../src/main/debate/war-room/prompts';
import { readingsOf } from '../../../src/main/debate/war-room/rule-specialist';
import { SPECIALIST_RULES } from '../../../src/main/debate/war-room/specialists';
import { tallyVotes } from '../../../src/main/debate/war-room/tally';
import { applyEvent } from '../../../src/shared/debate/session';
import { SPECIALISTS } from '../../../src/shared/debate/war-room';
import { DEFAULT_RULES } from '../../../src/shared/settings/rules';
import { A_STOCK, dossierOf, sessionOn } from '../../support/made-up-session';
import { replayOn } from '../../support/replays';
import { onGenerated, testCore } from '../../support/test-core';
import { TEXTBOOK_RULES } from '../../support/textbook';
import { opening, roomOn, sharesOf, signalsOn, stockWith, votesOf } from './lean-support';

const WILD = { 'var.1d': -5.1, 'var.10d': -16.1, 'cvar.1d': -11, 'volatility.30d': 70 };
const CALM = { 'var.1d': -1, 'var.10d': -3.2, 'cvar.1d': -1.5, 'volatility.30d': 12 };
const trend = (change) => ({ 'trend.daily': change, 'trend.daily.fit': 0.8, 'trend.daily.gap': change / 2 });
const LONG_MEAN = { 'sma.200': 80, 'sma.200.gap': 25 };
const OVER_BAND = { 'bb.position': 1.1, 'bb.upper': 99 };

describe('volatility', () => {
  it.each([2, 30, 365])('leaves Risk without a side at %d days, and cuts the size', (horizon) => {
    const [wild, calm] = [WILD, CALM].map((risks) =>
      opening('risk', { ...risks, 'sharpe.1y': 0.3, horizon }),
    );
    expect([wild.vote, calm.vote]).toEqual(['HOLD', 'HOLD']);
    expect([...sharesOf(wild), ...sharesOf(calm)]).toEqual([0, 0, 0, 0, 0]);
    expect(wild.thesis).toContain('I cut the size');
    expect(calm.thesis).not.toContain('size');
  });

  it('gives the bear no signal, and the risk juror no side', () => {
    expect(signalsOn(WILD)).toEqual([]);
    expect(signalsOn(WILD, TEXTBOOK_RULES).map(({ side }) => side)).toEqual(['bear', 'bear']);
    const ballots = (rules) =>
      [WILD, CALM].map((risks) => voteByRules('juror-risk', stockWith({ ...risks, 'change.30d': 4 }), rules));
    expect(ballots(DEFAULT_RULES).map(({ vote }) => vote)).toEqual(['neither', 'neither']);
    expect(ballots(DEFAULT_RULES)[0].reason.text).toContain('cuts the size');
    expect(ballots(TEXTBOOK_RULES).map(({ vote }) => vote)).toEqual(['bear', 'bull']);
  });

  it('is explained to models, with the horizon, except in the textbook', () => {
    const told = (rules) => {
      const [room, sides] = [roomOn(WILD, { rules }), sessionOn(stockWith(WILD), { rules })];
      const [{ system, user }] = openingPrompts(room, 'risk');
      return [
        /only cut the size[^]*by the horizon/.test(system),
        user.includes('the size must be cut'),
        /only cut the size[^]*by the horizon/.test(sidesPrompt(sides)),
        jurorPrompts(sides, 'juror-risk')[0].user.includes('favour no side'),
      ];
    };
    expect(told(DEFAULT_RULES)).toEqual([true, true, true, true]);
    expect(told(TEXTBOOK_RULES)).toEqual([false, false, false, false]);
  });
});

describe('the horizon', () => {
  it.each([
    [10, 1],
    [20, 1],
    [5, 0.8],
    [40, 0.8],
    [60, 0.6],
    [1, 20 / 101],
  ])('of %d days leaves %d of a reading that bears on 10 to 20', (days, share) => {
    expect(bearingOf({ from: 10, to: 20 }, days)).toBeCloseTo(share, 9);
  });

  it("is known for every specialist's rule but those that only remark", () => {
    const rules = SPECIALISTS.flatMap((seat) =>
      Object.keys(SPECIALIST_RULES[seat].rules).map((name) => `${seat}.${name}`),
    );
    expect(rules.filter((rule) => !SPANS[rule])).toEqual([
      'risk.valueAtRisk',
      'risk.shortfall',
      'risk.exposure',
      'trader.squeeze',
      'analyst.nextEarnings',
      'analyst.lastSurprise',
      'analyst.revisions',
      'analyst.marginTrend',
      'analyst.ratings',
      'analyst.interestCover',
      'chips.share',
      'news.headlines',
      'institutional.unusualOptions',
      'sentiment.attention',
      'sentiment.onChain',
    ]);
  });

  it('turns a short call on the band, and a long one on the 200-day mean', () => {
    const [short, long] = [2, 365].map((horizon) =>
      opening('trader', { ...OVER_BAND, ...LONG_MEAN, horizon }),
    );
    // 0.3 x 240 / 3604, and 0.75 x 3650 / 133250.
    expect([short.vote, ...sharesOf(short)]).toEqual(['SELL', -0.75, 0.02]);
    expect([long.vote, ...sharesOf(long)]).toEqual(['BUY', 0.3, -0.0205]);
    expect(short.points[1].why).toContain('It takes months to tell, so it counts for little here.');
    expect(long.points[1].why).toContain('It fades within days, so it counts for little here.');
    expect(long.thesis).toBe('I would buy, on the close above the 200-day mean.');
    const leader = (horizon) =>
      signalsOn({ ...OVER_BAND, ...LONG_MEAN, horizon }).sort((a, b) => b.strength - a.strength)[0].rule;
    expect([leader(2), leader(365)]).toEqual(['signal.outsideBands', 'signal.longMean']);
  });

  it("is counted in the chart's own bars for an indicator", () => {
    const dossier = stockWith({ ...OVER_BAND, horizon: 35 }, { timeframe: '1w' });
    expect(readingsOf('trader', dossier, DEFAULT_RULES)[0].contribution).toBe(-0.75);
  });

  it('keeps the yield curve and a losing year out of a 30-day call, and lets them make a long one', () => {
    const slow = { ...CALM, 'sharpe.1y': -1, 'curve.spread': -0.5 };
    const proposed = (values, terms = {}) => debateByRules(roomOn(values, terms)).verdict.proposed;
    expect(proposed({ ...slow, ...trend(20) })).toBe('BUY');
    expect(proposed({ ...slow, ...trend(20) }, { rules: TEXTBOOK_RULES })).toBe('SELL');
    expect(proposed({ ...slow, horizon: 365 })).toBe('SELL');
  });
});

describe('the tally', () => {
  const tally = (votes, values = {}, roster = undefined) =>
    tallyVotes(
      Object.entries(votes).map(([agent, [vote, confidence]]: any) => ({
        agent,
        status: 'spoke',
        vote,
        confidence,
      })) as never,
      stockWith({ ...trend(20), ...values }),
      DEFAULT_RULES,
      roster,
    );
  const SLOW = Object.fromEntries(['risk', 'analyst', 'chips', 'macro'].map((seat) => [seat, ['SELL', 0.9]]));

  it('weighs a slow seat by the horizon, whoever voted in it', () => {
    const month = tally({ ...SLOW, trader: ['BUY', 0.7] });
    // A year bears 21900 / 134125 on 30 days, and half a year 12 / 37.
    expect(month.votes.map(({ weight }) => weight)).toEqual([3.27, 2.45, 1.96, 3.24, 15]);
    expect(month.action).toBe('HOLD');
    expect(month.score).toBeCloseTo((10.5 - 10.92 * 0.9) / 25.92, 6);
    expect(tally({ ...SLOW, trader: ['BUY', 0.7] }, { horizon: 365 }).action).toBe('SELL');
  });

  it('lets no seats with nothing to say drown a call, and no slow seat make one alone', () => {
    const waiting = Object.fromEntries(SPECIALISTS.map((seat) => [seat, ['HOLD', 0.5]]));
    expect(tally({ ...waiting, trader: ['BUY', 0.4] }).action).toBe('BUY');
    expect(tally({ risk: ['BUY', 0.95], trader: ['HOLD', 0.5] }).action).toBe('HOLD');
  });

  it('gives seats that see the same facts one weight between them', () => {
    const roles = ['Ann', 'Bo', 'Cy'].map((name) => ({ name, sees: ['trader'], weight: 15 }));
    const roster = { specialists: ['trader', 'sentiment'], roles };
    const buy = ['BUY', 0.5];
    const { votes } = tally(
      { trader: buy, Ann: buy, Bo: buy, Cy: buy, sentiment: ['SELL', 0.6] },
      {},
      roster,
    );
    expect(votes.map(({ weight }) => weight)).toEqual([3.75, 3.75, 3.75, 3.75, 8]);
  });

  it('asks more of a SELL only on what drifts up, and more on a longer call', () => {
    const from = (dossier, rules = DEFAULT_RULES) => sellThreshold('war-room', dossier, rules);
    // 0.2 x (1 + 1.4 ln 3 / ln 31).
    expect([2, 30, 365].map((horizon) => from(stockWith({ horizon })))).toEqual([0.29, 0.48, 0.48]);
    expect(sellThreshold('bull-bear', stockWith({}), DEFAULT_RULES)).toBe(34);
    const named = (symbol) => stockWith({}, { instrument: { ...A_STOCK.instrument, symbol } });
    const bonds = stockWith({}, { profile: { kind: 'fund', industry: 'Long Government' } });
    for (const other of [dossierOf({ horizon: 30 }), named('EURUSD=X'), named('GC=F'), named('^VIX'), bonds])
      expect(from(other)).toBe(0.2);
    expect(from(stockWith({}), TEXTBOOK_RULES)).toBe(0.2);
  });

  it.each([
    ['war-room', 28],
    ['bull-bear', 24],
  ])(
    'takes that margin off before it asks how much to sell, so a weak SELL trims: %s',
    async (format, margin) => {
      const replay = await replayOn(testCore(), {
        ...onGenerated('ACME', { count: 500, drift: -0.002, weekdaysOnly: true }),
        format,
      });
      const shares = new Set<number>();
      for (let index = 260; index < 500; index += 2) {
        const { action, consensus, sellShare } = replay.decide(
          (await replay.open(index, { factsOnly: true })).session,
        ).verdict;
        if (action !== 'SELL') continue;
        expect(Math.abs(sellShare - Math.min(1, (-consensus - margin) / 40))).toBeLessThan(0.0501);
        shares.add(sellShare);
      }
      expect(Math.min(...shares)).toBeLessThan(0.7);
    },
  );

  it('says when only that margin makes it a HOLD', () => {
    const { verdict } = debateByRules(roomOn({ ...CALM, ...trend(-20) }));
    expect(verdict).toMatchObject({ proposed: 'HOLD', panel: { final: { sellFrom: 0.48 } } });
    expect(verdict.warnings).toContain(SHORT_OF_A_SELL);
  });
});

describe('the readings of a swing trader', () => {
  const ALL = {
    ...trend(20),
    ...LONG_MEAN,
    'strength.30d': 4,
    'strength.90d': 12,
    'gap.up': 95,
    horizon: 90,
  };

  it('count one trend less than twice', () => {
    const draft = opening('trader', ALL);
    // The gap's 0.15 bears 2520 / 8296 on 90 days.
    expect(sharesOf(draft)).toEqual([0.4, 0.15, 0.05, 0.0456]);
    expect(draft.points[1].why).toContain('counted already');
  });

  it('need a clear distance, a lead that still holds, and a gap that is still open', () => {
    const values = { 'sma.200': 99, 'sma.200.gap': 1, 'strength.30d': -1, 'strength.90d': 12, 'gap.up': 101 };
    expect([opening('trader', values).points, signalsOn(values)]).toEqual([[], []]);
  });

  it('are not in the textbook', () => {
    expect(sharesOf(opening('trader', ALL, TEXTBOOK_RULES))).toEqual([0.4]);
    expect([signalsOn(ALL).length, signalsOn(ALL, TEXTBOOK_RULES).length]).toEqual([3, 0]);
  });
});

describe('a room that opens four for BUY and two for SELL', () => {
  const SPLIT = {
    ...WILD,
    ...trend(20),
    'company.roe': 30,
    'company.free_cash_margin': 30,
    'news.sentiment': 0.35,
    'news.reliability': 1,
    'news.count': 20,
    'curve.spread': -0.5,
    'options.put_call': 0.5,
    'holders.change': 5,
  };

  it('is talked into a SELL by one VaR reading only in the textbook', () => {
    const { panel, action } = debateByRules(roomOn(SPLIT, { rules: TEXTBOOK_RULES })).verdict;
    expect([votesOf(panel.opening), panel.opening.action]).toEqual(['SELL BUY BUY BUY SELL BUY', 'HOLD']);
    expect([action, ...panel.changes.map(({ movedBy }) => movedBy)]).toEqual([
      'SELL',
      ...Array(4).fill('risk1a'),
    ]);
    expect(debateByRules(roomOn(SPLIT)).verdict.proposed).toBe('BUY');
  });

  it.each([2, 30, 365])('has no rule agent count the point of another again at %d days', (horizon) => {
    const { verdict, rounds } = debateByRules(roomOn({ ...SPLIT, horizon, fear_greed: 90 }, { devil: true }));
    expect(rounds).toHaveLength(3);
    expect(verdict.panel.changes).toEqual([]);
    expect(verdict.panel.final).toEqual(verdict.panel.opening);
  });

  it('gives a new objection to one rule agent only', () => {
    const values = { ...SPLIT, horizon: 14, 'rsi.14': 90 };
    const { verdict } = debateByRules(
      roomOn(values, { devil: true, rules: { ...DEFAULT_RULES, persuasion: 1 } }),
    );
    expect(verdict.panel.changes.map(({ agent, to }) => [agent, to])).toEqual([['trader', 'HOLD']]);
  });

  /** Models open with Risk and Macro against, and then every buyer sells on the first point of `author`. */
  function herded(author: string, rules = DEFAULT_RULES) {
    const claims = { risk: ['var.1d', 'VaR is wide.'], macro: ['curve.spread', 'The curve is inverted.'] };
    let session = roomOn(SPLIT, { rules });
    while (session.status === 'running') {
      const step = FORMATS['war-room'].next(session);
      const speak = (turn) => {
        if (turn.round === null) return turn.byRules();
        const { prompts, read } = turn.byModel({ provider: 'openai', baseUrl: null, model: 'any' });
        const [fact, claim] = claims[turn.seat] ?? ['price.close', 'It is cheap.'];
        const heard = prompts[0].user
          .split('\n')
          .find((line) => /^p\d/.test(line) && line.includes(claims[author][1]));
        return read({
          points: turn.round === 1 ? [{ facts: [fact], claim, why: '' }] : [],
          thesis: 'So it is.',
          vote: turn.round === 1 && !claims[turn.seat] ? 'BUY' : 'SELL',
          confidence: turn.seat === 'analyst' ? 0 : 0.7,
          movedBy: heard?.split(':')[0] ?? 'none',
        });
      };
      session = ('event' in step ? [step.event] : step.turns.map(speak)).reduce(applyEvent, session);
    }
    return session.verdict;
  }

  it('lets one point move only the least sure of the models that follow it', () => {
    const { proposed, panel, warnings } = herded('macro');
    expect(panel.changes).toEqual([{ agent: 'analyst', from: 'BUY', to: 'SELL', movedBy: 'macro1a' }]);
    expect(proposed).toBe('BUY');
    expect(warnings.join()).toContain('The change of vote by Trader, News and Institutional is not counted');
    expect(herded('macro', TEXTBOOK_RULES).panel.changes).toHaveLength(4);
  });

  it("lets a model's point on VaR move nobody, nor carry its own vote", () => {
    const { panel, warnings } = herded('risk');
    expect([panel.changes, votesOf(panel.final)]).toEqual([[], 'HOLD BUY BUY BUY SELL BUY']);
    expect(warnings).toContain("Risk's SELL rests on volatility alone, so it counts as HOLD.");
  });

  it('has no model vote at a confidence of 0', () => {
    expect(herded('risk').panel.opening.votes[2]).toMatchObject({ agent: 'analyst', confidence: 0.05 });
  });
});

describe('a rule agent in doubt', () => {
  const TORN = { 'resistance.broken': 99, 'trend.alignment': 0, horizon: 20 };

  it('waits, where the textbook buys at a confidence of 0', () => {
    expect(opening('trader', TORN, TEXTBOOK_RULES)).toMatchObject({ vote: 'BUY', confidence: 0 });
    // 0.5 less 0.6 of the doubt of 0.3.
    expect(opening('trader', TORN)).toMatchObject({
      vote: 'HOLD',
      confidence: 0.32,
      thesis: expect.stringContaining('too unsure, given the timeframes'),
    });
  });

  it('keeps some confidence under any setting', () => {
    expect(opening('trader', TORN, { ...DEFAULT_RULES, conflictPenalty: 1 }).confidence).toBe(0.05);
  });
});
