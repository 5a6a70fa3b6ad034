import { describe, expect, it } from 'vitest';
import { debateByRules } from '../../../../src/main/debate/round-loop';
import { decide } from '../../../../src/main/debate/war-room/decide';
import { openByRules, readingsOf } from '../../../../src/main/debate/war-room/rule-specialist';
import { fatalFailure, tallyVotes, winningConfidence } from '../../../../src/main/debate/war-room/tally';
import { SPECIALISTS } from '../../../../src/shared/debate/war-room';
import { A_STOCK, dossierOf, sessionOn } from '../../../support/made-up-session';
import { TEXTBOOK_RULES } from '../../../support/textbook';

const desk = (abstains = null, cautions = []) => ({ facts: [], exhibits: [], cautions, abstains });
const desksWith = (...speaking) => ({
  ...Object.fromEntries(
    SPECIALISTS.map((seat) => [seat, desk({ reason: 'No data.', relevant: seat !== 'chips' })]),
  ),
  ...Object.fromEntries(speaking.map((seat) => [seat, desk()])),
});
const vote = (agent, action, confidence) => ({
  agent,
  status: 'spoke',
  vote: action,
  confidence,
  points: [],
});
const failed = (agent) => ({ agent, status: 'failed', reason: `${agent} failed` });
const tally = (...statements) => tallyVotes(statements, { desks: desksWith() }, TEXTBOOK_RULES);

describe('the textbook’s tally', () => {
  it('weighs only those who voted', () => {
    const counted = tally(
      vote('risk', 'BUY', 0.8),
      vote('trader', 'SELL', 0.4),
      vote('news', 'BUY', 0.5),
      vote('macro', 'HOLD', 0.5),
      failed('analyst'),
    );
    // (16 - 6 + 5) / 55, of the 88 that apply to an asset outside the chip trade.
    expect(counted).toMatchObject({
      score: 0.272727273,
      action: 'BUY',
      coverage: 0.625,
      thin: false,
      unanimous: false,
    });
    expect(winningConfidence(counted)).toBe(0.7);
  });

  it.each([
    ['BUY', 0.2, 'BUY'],
    ['BUY', 0.19, 'HOLD'],
    ['SELL', 0.2, 'SELL'],
  ])('takes a lone %s at %d for %s, thinly', (action, confidence, result) => {
    expect(tally(vote('risk', action, confidence))).toMatchObject({ action: result, thin: true });
  });

  it('has no verdict when over half of the weight that had data failed', () => {
    const fatal = (...statements) => fatalFailure(statements, TEXTBOOK_RULES)?.reason;
    expect(fatal(failed('trader'), vote('analyst', 'BUY', 0.9))).toBeUndefined();
    expect(fatal(failed('risk'), vote('analyst', 'BUY', 0.9))).toBe('risk failed');
  });

  it('warns of a trade that no figure backs', () => {
    const dossier = dossierOf({ 'price.close': 100, 'atr.14': 1, 'var.1d': -2 });
    const warned = (action) =>
      decide(sessionOn(dossier, { format: 'war-room' }), tally(vote('risk', action, 0.9))).warnings;
    expect(warned('BUY')[0]).toBe('Evidence is not checked: the winning side gave no figure to check.');
    expect(warned('HOLD').join()).not.toContain('not checked');
  });

  it('halves the size on a caution, and passes the warning on', () => {
    const desks = {
      ...desksWith('risk'),
      sentiment: desk(null, [{ text: 'A meme stock.', halvesSize: true }]),
    };
    const session = sessionOn(dossierOf({ 'price.close': 100, 'atr.14': 1 }, { desks }), {
      format: 'war-room',
      rules: TEXTBOOK_RULES,
    });
    expect(decide(session, tally(vote('risk', 'BUY', 0.8)))).toMatchObject({
      consensus: 80,
      position: 40,
      warnings: expect.arrayContaining(['A meme stock.']),
    });
  });
});

function opening(seat, values) {
  const { vote: action, confidence } = openByRules(
    readingsOf(seat, dossierOf({ 'price.close': 100, ...values }, A_STOCK), TEXTBOOK_RULES),
    TEXTBOOK_RULES,
  );
  return [action, confidence];
}

const risks = (valueAtRisk, others = {}) => ({
  'var.1d': valueAtRisk,
  'var.10d': valueAtRisk * 3.16,
  'cvar.1d': -4,
  ...others,
});
const trend = (name, change, fit = 0.8) => ({
  [`trend.${name}`]: change,
  [`trend.${name}.fit`]: fit,
  [`trend.${name}.gap`]: change / 2,
});

describe('the textbook’s risk seat', () => {
  it.each([
    [risks(-5.1, { 'sharpe.1y': 3 }), ['SELL', 0.85]],
    [risks(-3), ['HOLD', 0.5]],
    [risks(-3, { 'sharpe.1y': -0.1 }), ['SELL', 0.85]],
    [risks(-3, { 'sharpe.1y': 0.4 }), ['HOLD', 0.5]],
    [risks(-3, { 'sharpe.1y': 0.4, 'cvar.1d': -10.5 }), ['SELL', 0.3]],
    [risks(-3, { 'sharpe.1y': 1.6 }), ['BUY', 0.8]],
    [risks(-1.5, { 'sharpe.1y': 1.6 }), ['BUY', 0.95]],
  ])('on %o votes %o', (values, expected) => {
    expect(opening('risk', values)).toEqual(expected);
  });
});

describe('the textbook’s trader seat', () => {
  const up = trend('daily', 20);
  const levels = (high) => ({
    'fib.236': high - 11.8,
    'fib.382': high - 19.1,
    'fib.500': high - 25,
    'fib.618': high - 30.9,
  });
  it.each([
    [up, ['BUY', 0.4]],
    [{ ...up, 'trend.daily.gap': -8 }, ['HOLD', 0.5]],
    [trend('daily', 20, 0.1), ['HOLD', 0.5]],
    [{ ...trend('daily', -20), ...trend('weekly', -30), 'trend.alignment': 1 }, ['SELL', 0.6]],
    [{ ...up, ...trend('weekly', -30), 'trend.alignment': 0 }, ['BUY', 0.1]],
    [{ ...up, 'support.1': 98.1 }, ['BUY', 0.55]],
    [{ ...up, 'support.1': 98 }, ['BUY', 0.4]],
    [{ 'resistance.broken': 99 }, ['BUY', 0.2]],
    [{ 'bb.position': -0.1, 'bb.lower': 101 }, ['BUY', 0.8]],
    [{ 'bb.position': 1.1, 'bb.upper': 99 }, ['SELL', 0.75]],
    [{ 'bb.position': -0.1, 'bb.lower': 101, 'bb.width': 0.09 }, ['BUY', 0.6]],
    [{ ...up, ...levels(131.5) }, ['BUY', 0.55]],
    [{ ...up, ...levels(118) }, ['BUY', 0.5]],
    [{ ...up, ...levels(120) }, ['BUY', 0.4]],
  ])('on %o votes %o', (values, expected) => {
    expect(opening('trader', values)).toEqual(expected);
  });
});

describe('the textbook’s room of rule agents', () => {
  const debated = (values, terms = {}) =>
    debateByRules(
      sessionOn(
        dossierOf(
          { 'price.close': 100, 'atr.14': 2, ...values },
          { ...A_STOCK, desks: desksWith('risk', 'trader') },
        ),
        { format: 'war-room', maxRounds: 2, rules: TEXTBOOK_RULES, ...terms },
      ),
    );

  it('stops after a unanimous opening', () => {
    const { rounds, verdict } = debated({ ...risks(-3, { 'sharpe.1y': 2 }), ...trend('daily', 20) });
    expect(rounds).toHaveLength(1);
    expect(rounds[0].statements.filter(({ status }) => status === 'abstained')).toHaveLength(6);
    expect(verdict).toMatchObject({
      action: 'BUY',
      consensus: 62.857143,
      summary: [{ title: "The chair's summary" }],
    });
  });

  it('lets a strong point talk a slim case down, and keeps both tallies', () => {
    const { verdict } = debated({ ...risks(-6), ...trend('daily', 20) });
    expect(verdict.panel.changes).toEqual([{ agent: 'trader', from: 'BUY', to: 'HOLD', movedBy: 'risk1a' }]);
    expect([verdict.panel.opening.score, verdict.panel.final.score]).toEqual([-0.314285714, -0.485714286]);
    expect(verdict.warnings).toContain('Risk is the only seat that voted SELL.');
    expect(verdict.summary[1].text).toMatch(/^Trader votes HOLD\. The daily trend/);
  });

  it('lets no point push against the vote of its own author', () => {
    // Risk sells on its VaR, despite a Sharpe ratio that alone would be a strong BUY.
    const values = { ...risks(-6, { 'sharpe.1y': 2 }), ...trend('daily', 20) };
    const overBand = { 'bb.position': 1.1, 'bb.upper': 99 };
    const desks = desksWith('risk', 'trader', 'macro');
    const dossier = dossierOf({ 'price.close': 100, ...values, ...overBand }, { ...A_STOCK, desks });
    const { rounds, verdict } = debateByRules(
      sessionOn(dossier, { format: 'war-room', maxRounds: 2, rules: TEXTBOOK_RULES }),
    );
    expect(rounds).toHaveLength(2);
    expect(verdict.panel.changes).toEqual([]);
    expect(verdict.panel.final.votes).toContainEqual(
      expect.objectContaining({ agent: 'trader', vote: 'SELL' }),
    );
  });

  it('fails, and does not hold, when nobody can vote', () => {
    const { status, verdict } = debated(risks(-3), {
      rules: { ...TEXTBOOK_RULES, riskWeight: 0, traderWeight: 0 },
    });
    expect([status, verdict]).toEqual(['failed', null]);
  });
});
