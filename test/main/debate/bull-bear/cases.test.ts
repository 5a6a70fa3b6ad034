import { describe, expect, it } from 'vitest';
import { briefSides } from '../../../../src/main/debate/bull-bear/briefs';
import { conclude, weighSides } from '../../../../src/main/debate/bull-bear/conclude';
import { judgeRound } from '../../../../src/main/debate/bull-bear/judge';
import { checkStatement } from '../../../../src/main/debate/check-statement';
import { debateByRules } from '../../../../src/main/debate/round-loop';
import { findRegime } from '../../../../src/main/dossier/regime';
import { indexFacts } from '../../../../src/shared/dossier/dossier';
import { DEFAULT_RULES } from '../../../../src/shared/settings/rules';
import { dossierOf, passage, sessionOn, termsWith } from '../../../support/made-up-session';
import { TEXTBOOK_RULES } from '../../../support/textbook';

const RISING = {
  'price.close': 55_000,
  'change.7d': 8.5,
  'change.30d': 15.3,
  'rsi.14': 65,
  'macd.cross.up': 0,
  'ema.20': 53_000,
  'ema.50': 51_000,
  'news.sentiment': 0.35,
  'atr.14': 1500,
};
const FALLING = {
  'price.close': 35_000,
  'change.7d': -12.3,
  'change.30d': -25.7,
  'rsi.14': 32,
  'macd.divergence.bearish': 5,
  'ema.20': 37_000,
  'ema.50': 40_000,
  'news.sentiment': -0.42,
  'atr.14': 1500,
};

const side = (agent, [confidence, position], { concedes = null, cites = [] } = {}) => ({
  agent,
  model: null,
  status: 'spoke',
  thesis: passage('', { facts: cites }),
  points: [],
  rebuttals: [],
  concessions: concedes === null ? [] : [{ ...passage(), id: 'x', target: concedes ? 'a-real-point' : null }],
  wrongIf: passage(),
  confidenceReason: passage(),
  confidence,
  position,
});
const round = (bull, bear, options?) => ({
  statements: [side('bull', bull, options), side('bear', bear, options)],
});
const ending = (...rounds) => judgeRound(rounds, termsWith()).ending;

describe('rule agents', () => {
  it('buy a rising market', () => {
    const { dossier, briefs, verdict } = debateByRules(sessionOn(dossierOf(RISING)));
    expect([dossier.regime.name, briefs.bull.reasoning, briefs.bear.reasoning]).toEqual([
      'bull',
      'subjective',
      'factual',
    ]);
    expect(verdict.action).toBe('BUY');
    expect(verdict.consensus).toBeGreaterThanOrEqual(40);
  });

  it.each([
    [false, 0],
    [true, -30],
  ])('sell a falling market (shorts allowed: %s)', (allowShorts, deepest) => {
    const account = { capital: null, currency: 'USD', allowShorts };
    const { dossier, briefs, verdict } = debateByRules(sessionOn(dossierOf(FALLING), { account }));
    expect([dossier.regime.name, briefs.bull.reasoning, briefs.bear.reasoning]).toEqual([
      'bear',
      'factual',
      'subjective',
    ]);
    expect(verdict).toMatchObject({ action: 'SELL', position: deepest });
  });

  it('say so when they have no case, and concede what they cannot answer', () => {
    const [opening, second] = debateByRules(sessionOn(dossierOf(RISING))).rounds.map(
      ({ statements }) => statements[1] as any,
    );
    expect(opening).toMatchObject({
      points: [],
      rebuttals: [],
      thesis: { text: expect.stringMatching(/no case/) },
    });
    expect(second.concessions.map(({ target }) => target)).toContainEqual(expect.stringMatching(/^bull1/));
  });
});

describe('the regime', () => {
  it.each([
    [{ 'change.7d': 5 }, 'sideways'],
    [{ 'change.30d': 10 }, 'sideways'],
    [{ 'ema.50': 53_500 }, 'sideways'],
    [{ 'rsi.14': 50 }, 'sideways'],
    [{ 'change.30d': 51, 'news.sentiment': 0.03 }, 'bull'],
    [{ 'news.sentiment': -0.2 }, 'bull'],
    [{ 'news.sentiment': -0.21 }, 'sideways'],
    [{ ...FALLING, 'news.sentiment': 0.2 }, 'bear'],
    [{ ...FALLING, 'news.sentiment': 0.21 }, 'sideways'],
    [{ 'news.sentiment': NaN }, 'bull'],
    [{ 'change.30d': NaN }, undefined],
  ])('with %o is %s', (change, name) => {
    expect(dossierOf({ ...RISING, ...change }).regime?.name).toBe(name);
  });

  it.each([
    [0.2, 'sideways'],
    [0.21, 'bull'],
  ])('needs the news to confirm it in the textbook: %d is %s', (tone, name) => {
    const { facts } = dossierOf({ ...RISING, 'news.sentiment': tone });
    expect(findRegime(indexFacts(facts), TEXTBOOK_RULES).name).toBe(name);
  });
});

describe('the judge', () => {
  const rounds = [
    round([0.75, 60], [0.45, -30]),
    round([0.68, 50], [0.55, -20]),
    round([0.65, 45], [0.6, -25], { concedes: true }),
  ];

  it('goes on twice, then finds the sides converged', () => {
    expect([1, 2, 3].map((count) => ending(...rounds.slice(0, count)))).toEqual([null, null, 'converged']);
    expect(weighSides(rounds as never, DEFAULT_RULES)).toMatchObject({
      weights: { bull: 0.52, bear: 0.48 },
      consensus: 11.4,
      action: 'BUY',
    });
  });

  it('does not let floating point make 0.70 - 0.55 less than 0.15', () => {
    expect(ending(round([0.7, 40], [0.55, -40], { concedes: true }))).toBeNull();
  });

  it('does not count conceding a point that nobody made', () => {
    expect(ending(round([0.6, 40], [0.6, -40], { concedes: false }))).toBeNull();
  });

  it('calls a stalemate only when nobody moves or cites a new fact', () => {
    const first = round([0.8, 60], [0.5, -20]);
    expect(ending(first, round([0.83, 65], [0.47, -15]))).toBe('stalemate');
    expect(ending(first, round([0.84, 60], [0.5, -20]))).toBeNull();
    expect(ending(first, round([0.8, 60], [0.5, -20], { cites: ['rsi.14'] }))).toBeNull();
  });

  it('weighs two sides without confidence equally', () => {
    expect(weighSides([round([0, 60], [0, -40])] as never, DEFAULT_RULES).consensus).toBe(10);
  });
});

describe('the conclusion', () => {
  const dossier = dossierOf(RISING);
  const concluded = (bullConfidence, votes, rules = DEFAULT_RULES) => {
    const jury = votes.map((vote) =>
      vote ? { status: 'voted', vote } : { status: 'failed', reason: 'No credit.', fault: 'no-credit' },
    );
    const session = {
      ...sessionOn(dossier, { rules }),
      rounds: [round([bullConfidence, 80], [0, -20])],
      jury,
    };
    return conclude(session as never, briefSides(dossier, DEFAULT_RULES)) as any;
  };

  it('halves the size under the conviction bar', () => {
    const positions = (rules) =>
      [0.65, 0.64].map((confidence) => concluded(confidence, [], rules).verdict.position);
    expect(positions(TEXTBOOK_RULES)).toEqual([80, 40]);
    // With a smaller loss limit the cap does not bind.
    const [whole, half] = positions({ ...DEFAULT_RULES, lossPerTrade: 1 });
    expect(half).toBeCloseTo(whole / 2, 1);
  });

  it('holds when two jurors vote for the other side, and says why', () => {
    expect(concluded(0.9, ['bear', 'neither', 'neither']).verdict.action).toBe('BUY');
    expect(concluded(0.9, ['bear', 'bull', 'bear']).verdict).toMatchObject({
      action: 'HOLD',
      position: null,
      headline: expect.stringMatching(/^BUY, overruled/),
    });
  });

  it('has no verdict when a juror who failed could have changed it', () => {
    expect(concluded(0.9, ['bear', 'bull', null])).toEqual({
      type: 'failed',
      failure: { message: 'No credit.', fault: 'no-credit' },
    });
    expect(concluded(0.9, ['bull', 'bull', null]).verdict.action).toBe('BUY');
  });
});

describe('a checked statement', () => {
  const checked = (fields) =>
    checkStatement(
      {
        thesis: 'Up.',
        points: [],
        rebuttals: [],
        concessions: [],
        wrongIf: { text: 'A close under 53,000.', facts: [] },
        confidence: 0.7,
        confidenceReason: '',
        position: 50,
        ...fields,
      },
      { agent: 'bull', model: 'm', round: 1, dossier: dossierOf(RISING), heard: [] },
    );

  it('scores each part of a point, and nothing for a wrong figure', () => {
    const { points } = checked({
      points: [
        {
          text: 'RSI is 65 and MACD crossed up',
          facts: ['rsi.14', 'macd.cross.up'],
          why: 'Momentum is with us',
        },
        { text: 'The close is 55,000', facts: ['price.close'], why: '' },
        { text: 'It feels strong', facts: [], why: '' },
        { text: 'RSI is 45', facts: ['rsi.14', 'macd.cross.up'], why: 'Momentum is with us' },
      ],
    });
    expect(points.map(({ check, score }) => [check, score])).toEqual([
      ['verified', 1],
      ['verified', 0.4],
      ['no-figure', 0],
      ['contradicted', 0],
    ]);
  });

  it('marks a fact or a point that does not exist', () => {
    const { points, rebuttals } = checked({
      points: [{ text: 'Whales are buying', facts: ['whales.net'], why: '' }],
      rebuttals: [{ target: 'bear1a', text: 'Not so.', facts: [] }],
    });
    expect(points[0]).toMatchObject({ check: 'unsupported', facts: [], badCitations: ['whales.net'] });
    expect(rebuttals[0]).toMatchObject({
      check: 'unsupported',
      target: null,
      badCitations: ['point bear1a'],
    });
  });
});

it('offers nothing that would change a call that was vetoed on stale prices', () => {
  const sides = (fields) =>
    debateByRules(sessionOn(dossierOf(RISING, fields))).verdict.levels.map(({ side }) => side);
  expect(sides({})).toEqual(['below']);
  expect(sides({ asOf: '2024-04-01T23:59:59.999Z' })).toEqual([]);
});
