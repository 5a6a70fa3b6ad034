import { describe, expect, it } from 'vitest';
import { recogniseQuestion } from '../../../../src/main/debate/memo/recognise-question';
import { memoByRules } from '../../../../src/main/debate/memo/rule-memo';
import { decideByRules } from '../../../../src/main/debate/round-loop';
import { layOutMemo, memoPassages } from '../../../../src/shared/debate/memo-layout';
import { GIVEN_VERDICT } from '../../../support/given-verdict';
import { A_STOCK, dossierOf, sessionOn } from '../../../support/made-up-session';
import { debatedOnDocuments } from './support';

const texts = (lines) => lines.map(({ text }) => text);

function memoOn(verdict: object, facts = {}, question?: string) {
  const dossier = dossierOf({ 'price.close': 100, ...facts }, { ...A_STOCK, symbol: 'XYZ', question });
  return memoByRules(sessionOn(dossier), { ...GIVEN_VERDICT, ...verdict } as never);
}

const HOLD = { action: 'HOLD', proposed: 'HOLD', step: 'stay-out', plan: null };
const TRIM = { action: 'SELL', proposed: 'SELL', step: 'trim', sellShare: 0.4, plan: null };
const right = (chance: number) => ({ odds: { ...GIVEN_VERDICT.odds, right: chance } });

describe.each(['bull-bear', 'war-room'])('in %s', (format) => {
  it('puts each highlight where it belongs, with the words of its passage', async () => {
    const { session } = await debatedOnDocuments({ request: { format } });
    const { memo } = session.verdict;
    expect(memo.pricedIn[0]).toMatchObject({
      text: 'The outlook is for sales of $910 million.',
      quotes: [{ text: 'Acme expects sales of $910 million next quarter.', page: 2 }],
    });
    expect(texts(memo.caseAgainst).slice(0, 2)).toEqual([
      'Gross margin fell to 41.5%.',
      'Shelves in WALLAROO are full.',
    ]);
    expect(texts(memo.whyItMoved)).toContain('A story of that day tells of an order.');
    const all = texts(memoPassages(memo));
    expect(new Set(all).size).toBe(all.length);
    expect(session.chair).toMatchObject({ status: 'spoke', model: null });
    expect(session.verdict.summary.length).toBeGreaterThan(0);
  });

  it('writes no memo for a bare decision, which comes to the same', async () => {
    const { session } = await debatedOnDocuments({ request: { format } });
    const { verdict } = decideByRules(sessionOn(session.dossier, session.terms));
    expect([verdict.memo, verdict.action, verdict.plan]).toEqual([
      undefined,
      session.verdict.action,
      session.verdict.plan,
    ]);
  });
});

it('numbers the quotations as they are read, and leaves out empty parts', async () => {
  const { session } = await debatedOnDocuments({ question: 'What about tariffs?' });
  const { quotations, parts, question } = layOutMemo(session.verdict.memo, session.dossier);
  expect(question).toBe('What about tariffs?');
  expect(quotations.map(({ number, quote }) => `${number} ${quote.id}`)).toEqual([
    '1 d1.9',
    '2 d3.1',
    '3 d1.8',
    '4 d2.3',
    '5 d1.7',
  ]);
  expect(quotations[0].source).toBe(`Acme release, page 2, Outlook, ${session.asOf.slice(0, 10)}`);
  expect(parts.map(({ name }) => name)).not.toContain('catalysts');
});

it('says when the documents point against the call', async () => {
  const { session } = await debatedOnDocuments({ request: { format: 'bull-bear' } });
  expect(session.verdict.action).toBe('BUY');
  expect(texts(session.verdict.memo.notes).join(' ')).toContain('point the other way');
});

it('does not take a new risk factor alone for documents that point against the call', async () => {
  const { session } = await debatedOnDocuments({
    request: { format: 'bull-bear' },
    reading: (all) => ({ ...all, highlights: all.highlights.filter(({ topic }) => topic === 'new-risk') }),
  });
  expect(session.verdict.action).toBe('BUY');
  expect(texts(session.verdict.memo.notes).at(-1)).toMatch(/no weight in the vote\.$/);
});

it.each([
  [right(0.51), 'The evidence favours buying for the next 30 days, though the call is about a coin toss.'],
  [
    right(0.44),
    'The evidence favours buying for the next 30 days, though such a call is more often wrong than right.',
  ],
  [HOLD, 'No trade now: neither case is strong enough for a trade over the next 30 days.'],
  [{ ...HOLD, proposed: 'BUY' }, 'No trade now: the debate came to BUY, but a risk limit vetoed it.'],
])('sounds no surer than the odds (%#)', (verdict, answer) => {
  expect(memoOn(verdict).answer.text).toBe(answer);
});

it.each([
  ['Should I trim before earnings?', HOLD, "Don't sell now: "],
  ['Should I trim?', TRIM, 'Sell 40% of what you hold: '],
  ['should i add to XYZ here', TRIM, "Don't buy now: "],
  ['Should I add?', { step: 'hold' }, 'Add nothing, since you hold enough already: '],
  ['Buy or sell?', {}, 'Buy: '],
  ['Should I hold?', HOLD, 'Change nothing: '],
  ['Is the dividend safe?', HOLD, "The rule agent can't answer that question"],
])('answers "%s"', (question, verdict, opening) => {
  expect(memoOn(verdict, {}, question).answer.text.slice(0, opening.length)).toBe(opening);
});

it.each([
  'Will Berkshire sell?',
  'Should I buy puts?',
  'Should I sell covered calls?',
  'Should I sell AMD to buy this?',
  'Why did they buy back shares?',
  '¿Debo vender?',
])('does not take "%s" for a question that a verdict answers', (question) => {
  expect(recogniseQuestion(question, 'XYZ')).toBeNull();
});

it('says which part of a question it did not weigh, and whether earnings fall within the horizon', () => {
  const notes = (question: string, facts = {}) => texts(memoOn(HOLD, facts, question).notes).join(' ');
  expect(notes('Should I sell if it drops under 90?')).toContain("can't weigh the rest");
  expect(notes('Should I sell?')).toBe('');
  expect(notes('Should I trim before earnings?')).toContain('is not known');
  expect(notes('Should I trim before earnings?', { 'earnings.days': 30 })).toContain('Earnings fall within');
  expect(notes('Should I trim before earnings?', { 'earnings.days': 31 })).toContain('fall after');
});

it('says what would prove it wrong without repeating the levels, and leaves no case against empty', async () => {
  const { session } = await debatedOnDocuments({ request: { format: 'bull-bear' } });
  const { verdict, dossier } = session;
  const at100 = {
    ...session,
    rounds: [],
    dossier: { ...dossier, reading: undefined, forecast: { ...dossier.forecast, price: 100 } },
  };
  const wrong = (action: string) => texts(memoByRules(at100, { ...verdict, action }).wrongIf);
  // A fee of 0.10% and slippage of 0.05%, each way.
  expect(wrong('BUY')).toEqual([
    'In 30 days the price is no higher than about 100.30, which only covers the costs of trading.',
  ]);
  expect(wrong('SELL')).toEqual(['In 30 days the price is no lower than 100.00.']);
  expect(memoByRules(at100, verdict).caseAgainst).toMatchObject([{ facts: ['var.1d'], check: 'verified' }]);
});

it("tells once what a reading's mark means, and how far a model's memo is proved", async () => {
  const { verdict, dossier } = (await debatedOnDocuments({})).session;
  const line = { ...verdict.memo.answer, baseRate: { finding: 'nothing', count: null } };
  expect(layOutMemo({ ...verdict.memo, model: 'clever', caseFor: [line, line] }, dossier)).toMatchObject({
    byline: 'Memo by a model, clever. A quotation proves the words, not the claim.',
    footnote: '† This reading has meant nothing beyond chance.',
  });
});

it('dates the next earnings, and notes a large move that nothing explains', () => {
  // The dossier is of 2024-03-01.
  const memo = memoOn(HOLD, { 'earnings.days': 31, 'change.1d': -8.5, 'var.1d': -5 });
  expect(memo.catalysts).toMatchObject([{ date: '2024-04-01' }]);
  expect(memo.whyItMoved).toMatchObject([{ text: expect.stringContaining('fell 8.5%'), check: 'verified' }]);
  expect(memoOn(HOLD, { 'change.1d': -1, 'var.1d': -5 }).whyItMoved).toEqual([]);
});

it("gives the company's figures and the position, all verified", () => {
  const facts = [
    ['held', 'Already held, share of capital', 12, 'percent'],
    ['held.gain', 'Gain on the position', -18.4, 'percent'],
    ['held.days_to_long', 'Days until the next lot is long-term', 23, 'count'],
    ['held.sector', 'Other holdings in its sector, share of capital', 31.5, 'percent'],
    ['revision.30d', "30-day revision of this year's consensus EPS", -3.2, 'percent'],
    ['surprise.1', 'EPS surprise, quarter to 2023-12-31', 6.1, 'percent'],
    ['quarter.1.gross_margin', 'Gross margin, quarter to 2023-12-31', 41.5, 'percent'],
    ['quarter.5.gross_margin', 'Gross margin, quarter to 2022-12-31', 44.2, 'percent'],
    ['estimate.quarter.eps', 'Consensus EPS, quarter to 2024-03-31', 1.37, 'price'],
    ['estimate.quarter.revenue', 'Consensus revenue, quarter to 2024-03-31', 2.5e9, 'amount'],
    ['options.implied_move', 'Implied move over the horizon (options expiring 2024-03-28)', 7.7, 'percent'],
  ];
  const dossier = dossierOf({ 'price.close': 100 }, { ...A_STOCK, question: 'Should I hold or sell?' });
  dossier.facts.push(
    ...facts.map(([id, label, value, scale]) => ({ ...dossier.facts[0], id, label, value, scale }) as never),
  );
  const memo = memoByRules(sessionOn(dossier), GIVEN_VERDICT as never);
  const parts = [memo.notes, memo.caseFor, memo.caseAgainst, memo.pricedIn];
  expect(parts.map((lines) => lines.map(({ facts: cited }) => cited.toSorted()[0]))).toEqual([
    ['held.gain', 'held.days_to_long', 'held.sector'],
    ['surprise.1'],
    ['revision.30d', 'quarter.1.gross_margin'],
    ['estimate.quarter.eps', 'options.implied_move'],
  ]);
  expect(memo.notes[0]).toMatchObject({ text: 'Your position shows a loss of 18.4%.', personal: true });
  expect(texts(parts.flat().filter(({ check }) => check !== 'verified'))).toEqual([]);
});

it.each([
  [12, true],
  [9, false],
])('says of a holding of %d%% whether the stop would cost more than the limit of 2%%', (held, isOver) => {
  const dossier = dossierOf(
    { 'price.close': 100 },
    { ...A_STOCK, question: 'Should I trim after these results?' },
  );
  dossier.facts.push({ ...dossier.facts[0], id: 'held', value: held, scale: 'percent' });
  dossier.forecast = { price: 100 } as never;
  const verdict = {
    ...GIVEN_VERDICT,
    action: 'BUY',
    levels: [],
    plan: { entry: 100, stop: 80, target: 130 },
  };
  const notes = memoByRules(sessionOn(dossier), verdict as never).notes.map(({ text }) => text);
  expect(notes.map((text) => text.includes('more than your limit on one trade'))).toEqual(
    isOver ? [true] : [],
  );
});
