import { describe, expect, it } from 'vitest';
import { isDateGiven } from '../../../../src/main/debate/memo/catalyst-date';
import { memoQuestion } from '../../../../src/main/debate/memo/model-memo';
import { checkProposal } from '../../../../src/main/debate/memo/proposal';
import { estimateTokens } from '../../../../src/main/models';
import { describeProposal } from '../../../../src/shared/debate/proposal-wording';
import { describeEstimate } from '../../../../src/shared/model-wording';
import { GIVEN_VERDICT } from '../../../support/given-verdict';
import { A_STOCK, dossierOf, passage, sessionOn } from '../../../support/made-up-session';
import { FAULTS } from '../../../support/model-server';
import { panelReply, roleOf, startPanel } from '../../../support/scripted-panel';
import { debateToEnd, testCore } from '../../../support/test-core';
import { COIN } from '../../features/export/sessions';
import { CHAIR_MODEL, debatedOnDocuments, readingAt } from './support';

const forecast = { market: 'stock', price: 100, sessions: 21, volatility: 0.1, drift: 0 } as const;
const dossier = dossierOf(
  { 'price.close': 100 },
  { ...A_STOCK, forecast, reading: readingAt('2024-02-20T21:00:00.000Z') },
);
const session = sessionOn(dossier);
const read = (reply: object, on = session) =>
  memoQuestion(on, GIVEN_VERDICT as never, CHAIR_MODEL).read(reply);

describe('a model in the chair of bull against bear', () => {
  async function debated(chair, request = {}) {
    const model = await startPanel({
      reply: (body) => (roleOf(body) === 'chair' ? chair : panelReply(body)),
    });
    const asked = { ...COIN, ...model.seated, rounds: 1, capital: '731942', ...request };
    return { model, session: await debateToEnd(testCore(), asked) };
  }

  it('writes the memo after the verdict, and is told its odds and no amount', async () => {
    const { model, session: ended } = await debated(JSON.stringify({ answer: 'Buy a little.' }), {
      question: 'Is it late?',
    });
    expect(ended.verdict.memo).toMatchObject({ model: 'stand-in', answer: { text: 'Buy a little.' } });
    expect(ended.chair.summary.text).toBe('Buy a little.');
    const [prompt] = model.prompts('chair');
    expect(prompt).toMatch(/Is it late\?[^]*The verdict is final: BUY[^]*verdict\.right: /);
    expect(prompt).not.toMatch(/731,?942/);
  });

  it.each([
    ['fails', FAULTS.overflow()],
    ['advises another step', JSON.stringify({ verdict: 'SELL', answer: 'Sell it all.' })],
  ])('costs only its words when it %s', async (_, reply) => {
    const { verdict } = (await debated(reply)).session;
    expect(verdict).toMatchObject({ action: 'BUY', memo: { model: null } });
    expect(verdict.warnings.at(-1)).toContain(
      "The rule agent wrote the memo, because the chair's call failed.",
    );
  });

  it('says that a cap stopped only the chair, as the estimate had warned', async () => {
    const choice = (await startPanel()).choice;
    const core = testCore();
    const asked = { ...COIN, rounds: 1, tokenCap: 1000, panel: { model: null, seats: { chair: choice } } };
    const { estimate } = await core.debates.prepare(asked, 'start');
    expect(estimate.stoppedBy).toMatchObject({ period: 'debate', onlyChair: true });
    expect(describeEstimate(estimate)).toContain('the rule agent would then write the memo');
    const { id, verdict } = await debateToEnd(core, asked);
    const warning = 'The rule agent wrote the memo, because a spending cap left no room for the chair.';
    expect(verdict.warnings.at(-1)).toContain(`${warning} The cap of 1,000 tokens`);
    expect(core.exports.session(id, 'md', false).text).toContain(warning);
  });

  it('is not asked in a quick debate', async () => {
    const { model, session: ended } = await debated('{}', { quick: true });
    expect([model.prompts('chair'), ended.verdict.memo.model]).toEqual([[], null]);
  });
});

it("checks the verdict's figures, and cites them as no fact of the dossier", () => {
  const said = (text: string) => read({ answer: text }).answer;
  expect(said('The chance that the call is right is 51% [verdict.right].')).toMatchObject({
    text: 'The chance that the call is right is 51%.',
    check: 'verified',
    facts: [],
    marks: [{ fact: null }],
  });
  expect(said('The chance that the call is right is 80% [verdict.right].').check).toBe('contradicted');
});

it('fills a part that was left empty, without saying anything twice', () => {
  const memo = read({ answer: 'Buy.', caseFor: ['Sales should reach $910 million [d1.7].'] });
  expect([memo.pricedIn, memo.caseAgainst[0].text]).toEqual([[], 'Gross margin fell to 41.5%.']);
});

it('sends back what is longer than a page', () => {
  const long = ['word '.repeat(600)];
  expect(() => read({ answer: 'Buy.', caseFor: long, caseAgainst: long })).toThrow('longer than a page');
});

it('gives a small model a prompt that fits, and only the answer and the cases to write', async () => {
  const { session: ended } = await debatedOnDocuments({ question: 'Why? '.repeat(100) });
  const { prompts, schema } = memoQuestion(ended, ended.verdict, {
    ...CHAIR_MODEL,
    provider: 'ollama',
    model: 'qwen3:4b',
  });
  expect(estimateTokens(prompts[0].system + prompts[0].user)).toBeLessThan(2600);
  expect(prompts[0].user).toContain('Gross margin fell to 41.5%.');
  expect(schema.json.required).toEqual(['verdict', 'answer', 'caseFor', 'caseAgainst']);
});

describe("a catalyst's date", () => {
  it('is kept only where a cited fact gives it, and a past one is dropped', () => {
    const earnings = { ...dossier.facts[0], id: 'earnings.days', label: 'Days until earnings (2024-04-01)' };
    const catalysts = [
      { date: '2024-03-20', text: 'A show [earnings.days].' },
      { date: '2024-02-29', text: 'A past call.' },
      { date: '2024-04-01', text: 'Earnings [earnings.days].' },
      { date: 'soon', text: 'Left over.' },
    ];
    const memo = read(
      { answer: 'Buy.', catalysts },
      sessionOn({ ...dossier, facts: [...dossier.facts, earnings] }),
    );
    expect(memo.catalysts.map(({ date, text }) => [date, text])).toEqual([
      ['2024-04-01', 'Earnings.'],
      [null, 'A show.'],
    ]);
  });

  it.each([
    ['We meet on March 17th in Reno.', '2024-03-17', true],
    ['Payable on Apr. 2, 2024.', '2024-04-02', true],
    ['The meeting is on 5 June 2025.', '2025-06-05', true],
    ['We meet on March 17 in Reno.', '2024-03-01', false],
    ['We meet on March 17 in Reno.', '2025-03-17', false],
    ['It was paid on April 2, 2023.', '2024-04-02', false],
    ['The quarter ended January 26.', '2025-01-26', false],
    ['Sales may 5.5 times exceed it.', '2024-05-05', false],
  ])('in "%s", as %s: %s', (text, date, isGiven) => {
    expect(isDateGiven(date, passage('', { quotes: [{ document: 'filing', text }] }), dossier)).toBe(isGiven);
  });
});

describe('proposed levels', () => {
  const HOLD = { action: 'HOLD', plan: null, shareOfCapital: null, step: 'stay-out' };
  const checked = ([entry, stop, target]: number[], verdict = {}, on = session) =>
    checkProposal({ entry, stop, target }, on, { ...GIVEN_VERDICT, ...verdict } as never);

  it('are accepted with their odds, and leave the plan as it is', () => {
    const { proposal } = read({ answer: 'Buy.', proposal: [{ entry: 100, stop: '90', target: 112 }] });
    // 10% of capital loses 1% at a stop 10% away, and the 2% limit allows 20%.
    expect(proposal).toMatchObject({ faults: [], lossAtStop: 1, largestShare: 20, chances: { entry: 1 } });
    expect(describeProposal(proposal)).toMatchObject({
      levels: 'Buy at 100.00, with a stop at 90.00 and a target of 112.00.',
      finding: expect.stringContaining('The reward is 1.20 times the risk'),
    });
  });

  it.each([
    [[100, 105, 112], {}, ['wrong-side']],
    [[100, 100, 100], {}, ['wrong-side']],
    [[112, 102, 125], {}, ['wrong-side']],
    [[100, 99, 112], {}, ['tight-stop']],
    [[100, 90, 160], {}, ['far-target']],
    [[100, 90, 104], {}, ['poor-reward']],
    [[100, 90, 112], { shareOfCapital: 25 }, ['over-loss-limit']],
    [[100, 110, 88], {}, ['against-verdict', 'no-shorts']],
    [[100, 90, 112], HOLD, ['against-verdict']],
    [[95, 86, 106], HOLD, []],
    [[70, 63, 78], HOLD, ['far-entry']],
    [[95, 86, 106], { ...HOLD, ruling: { result: 'vetoed', articles: [] } }, ['against-verdict']],
  ])('%j (%j) have the faults %j', (levels, verdict, faults) => {
    expect(checked(levels, verdict).faults).toEqual(faults);
  });

  it('are refused when there are no odds, and dropped when they are no prices', () => {
    expect(checked([100, 90, 112], {}, sessionOn({ ...dossier, forecast: undefined })).faults).toEqual([
      'no-odds',
    ]);
    expect(
      read({ answer: 'Buy.', proposal: [{ entry: 0, stop: null, target: 'none' }] }).proposal,
    ).toBeUndefined();
  });
});
