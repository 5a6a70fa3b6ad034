import { beforeAll, describe, expect, it } from 'vitest';
import { callOf } from '../../../src/main/features/record/scoring/call-of';
import { RULES_PANEL } from '../../../src/shared/debate/seats';
import { foldEvents } from '../../../src/shared/debate/session';
import { commandLine } from '../../support/cli';
import { THREE_LOSERS, harvestEnded, harvestReply, harvestToEnd, onList } from '../../support/harvest';
import { startMarketServer, type MarketServer } from '../../support/market-server';
import { FAULTS, httpError } from '../../support/model-server';
import {
  panelReply,
  quotedFact,
  roleOf,
  roundOf,
  splitRoomReply,
  startPanel,
} from '../../support/scripted-panel';
import { asFile, debateToEnd, onGenerated, testCore, untilEnded } from '../../support/test-core';

const SELLERS = ['chips', 'news', 'macro', 'institutional', 'sentiment'];
const STOPS = {
  throttled: () => FAULTS.throttled(3600),
  'daily-quota': FAULTS.dailyQuota,
  'no-credit': FAULTS.noCredit,
  'bad-key': FAULTS.badKey,
};
const filtered = () => httpError(400, 'The prompt was not accepted.', { code: 'content_filter' });

/** `bull2`, `juror`, `chair`, `devil`, or `scoring` for the headlines. */
const turnOf = (body) => `${roleOf(body) ?? 'scoring'}${roundOf(body) || ''}`;
const isLateSeller = (body) => roundOf(body) === 2 && SELLERS.includes(roleOf(body));

function objection(body) {
  const points = [{ facts: ['price.close'], claim: `The last close is ${quotedFact(body, 'price.close')}.` }];
  return JSON.stringify({ thesis: 'It is dear.', points });
}

let market: MarketServer;
beforeAll(async () => (market = await startMarketServer()).close);

/** A model that answers with `fault` wherever `fails` holds, until it is mended. */
async function rig(healthy, fails: (body) => boolean = () => false, fault: () => any = filtered) {
  const answered: string[] = [];
  let isMended = false;
  const model = await startPanel({
    reply(body) {
      if (!isMended && fails(body)) return fault();
      answered.push(JSON.stringify(body.messages));
      return roleOf(body) === 'devil' && healthy !== harvestReply ? objection(body) : healthy(body);
    },
  });
  const core = testCore({ mirror: market.url });
  const debate = (request = {}) =>
    debateToEnd(core, {
      symbol: 'NVDA',
      ...model.seated,
      fresh: true,
      ...(healthy === splitRoomReply && { rules: 'textbook' }),
      ...request,
    });
  const resume = (id: string, changes = {}) => {
    isMended = true;
    core.debates.resume({ id, ...changes });
    return untilEnded(core, id);
  };
  const paidTwice = () => answered.length - new Set(answered).size;
  return { core, model, debate, resume, paidTwice, mend: () => (isMended = true) };
}

/** Under the textbook's rules the three weigh 50 and the five 50, all at 0.60. */
function expectSplitHold({ verdict }) {
  expect(verdict).toMatchObject({ action: 'HOLD', consensus: 0 });
  expect(verdict.panel.final.votes).toHaveLength(8);
}

describe('a war room of three for BUY and five for SELL', () => {
  it.each(Object.keys(STOPS))('stops when round two meets %s, and resumes to HOLD', async (fault) => {
    const { debate, resume, paidTwice } = await rig(splitRoomReply, isLateSeller, STOPS[fault]);
    const stopped = await debate();
    expect(stopped).toMatchObject({ status: 'failed', verdict: null, failure: { fault } });
    expect(stopped.rounds.map(({ tally }) => tally?.action)).toEqual(['HOLD', undefined]);
    const resumed = await resume(stopped.id);
    expectSplitHold(resumed);
    expect([resumed.usage.calls, paidTwice()]).toEqual([18, 0]);
  });

  it('has no verdict under any cap that cuts it short, and HOLD once the cap is raised', async () => {
    const { debate, resume, model } = await rig(splitRoomReply);
    const whole = await debate();
    expectSplitHold(whole);
    const tokens = whole.usage.promptTokens + whole.usage.completionTokens;
    const stoppedIn = new Set<number>();
    for (const share of [0.3, 0.6, 0.9]) {
      const sent = model.requests.length;
      const stopped = await debate({ tokenCap: Math.round(tokens * share), concurrency: 1 });
      expect(stopped).toMatchObject({ verdict: null, failure: { fault: 'over-budget' } });
      stoppedIn.add(stopped.rounds.filter(({ tally }) => tally).length);
      expectSplitHold(await resume(stopped.id, { tokenCap: tokens * 2 }));
      expect(model.requests.length - sent).toBeLessThanOrEqual(whole.usage.calls);
    }
    expect([...stoppedIn]).toEqual([0, 1]);
  });

  it('keeps the votes of the models when rule agents finish it', async () => {
    const { debate, resume } = await rig(splitRoomReply, isLateSeller, FAULTS.dailyQuota);
    const finished = await resume((await debate()).id, { panel: RULES_PANEL });
    expectSplitHold(finished);
    expect(finished.rounds[1].statements.at(-1)).toMatchObject({ model: null, vote: 'SELL' });
  });

  it('does not sit out a throttle once another call has stopped it', async () => {
    let calls = 0;
    const fault = () => (calls++ === 0 ? FAULTS.dailyQuota() : FAULTS.throttled(110));
    const { debate } = await rig(splitRoomReply, isLateSeller, fault);
    expect((await debate()).failure.fault).toBe('daily-quota');
    expect(calls).toBeLessThanOrEqual(SELLERS.length);
  });

  it('counts the opening votes after any other failure, in the record, the analysis and the exports too', async () => {
    const { core, debate } = await rig(splitRoomReply, isLateSeller);
    const session = await debate();
    expectSplitHold(session);
    expect(session.verdict.warnings.join(' ')).toMatch(
      /and Sentiment could not be heard in round 2, so their earlier votes stand/,
    );
    expect(session.verdict.warnings.join(' ')).not.toContain('Left out');
    expect(callOf(session, core.log.candles(session.id)).votes).toHaveLength(8);

    const { rounds, seats } = core.review.analyse(session.id);
    expect(rounds[1].agreement).toEqual({ rate: 0.625, agreeing: 5, of: 8 });
    expect(seats.find(({ agent }) => agent === 'macro').stances[1]).toMatchObject({
      status: 'failed',
      stands: true,
    });
    for (const format of ['md', 'html'] as const) {
      const { text } = core.exports.session(session.id, format);
      expect(text.match(/SELL[^|]{0,80}0\.60[^|]{0,60}stands; call failed/g)).toHaveLength(5);
      expect(text).toContain('so their earlier votes stand');
    }
    const rows = core.exports.session(session.id, 'csv').text.split('\n');
    expect(rows.filter((row) => /,failed,/.test(row) && /,SELL,/.test(row))).toHaveLength(5);
    const other = testCore();
    other.exports.import(asFile('session.json', core.exports.session(session.id, 'json').text));
    expectSplitHold(other.sessions.read(other.sessions.list()[0].id));
  });

  it('has no verdict if most of the weight never voted, and resumes', async () => {
    const { debate, resume, paidTwice } = await rig(
      splitRoomReply,
      (body) => roundOf(body) === 1 && roleOf(body) !== 'risk',
    );
    const { id, failure, verdict } = await debate();
    expect([verdict, failure.message]).toEqual([null, expect.stringContaining('content filter')]);
    expect((await resume(id)).verdict.panel.final.votes).toHaveLength(8);
    expect(paidTwice()).toBe(0);
  });

  it('leaves out a seat that never voted', async () => {
    const { debate } = await rig(splitRoomReply, (body) => roleOf(body) === 'sentiment');
    const { verdict } = await debate();
    expect([verdict.action, verdict.panel.final.votes.length]).toEqual(['HOLD', 7]);
    expect(verdict.warnings).toContain('Left out because the model call failed: Sentiment.');
  });

  it('hears the seats that a stored session dropped, when it is resumed', async () => {
    const { core, debate } = await rig(splitRoomReply, isLateSeller);
    const { id, terms } = await debate();
    const stored: any[] = core.log.events(id, 0);
    const events = stored.slice(0, stored.findLastIndex(({ type }) => type === 'tallied') + 1);
    const { tally } = events.at(-1);
    tally.votes = tally.votes.filter(({ agent }) => !SELLERS.includes(agent));
    const resumed = { type: 'resumed', seating: terms.seating, calls: terms.calls };
    const { rounds } = foldEvents(id, [...events, { type: 'stopped' }, resumed]);
    expect([rounds[1].tally, rounds[1].statements.length]).toEqual([null, 3]);
  });

  it('says how to go on in a terminal, and does', async () => {
    const { model, mend, paidTwice } = await rig(splitRoomReply, isLateSeller, STOPS.throttled);
    const cli = commandLine({ mirror: market.url });
    const { code, stdout } = await cli.run('debate', 'NVDA', '--rules', 'textbook', ...model.flags);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/No verdict: [^]* limiting\s+calls/)]);
    expect(stdout).not.toContain('Final tally');
    mend();
    expectSplitHold(await cli.json('sessions', 'resume', /sessions resume (\w+)/.exec(stdout)[1]));
    expect(paidTwice()).toBe(0);
  });
});

const COIN = { ...onGenerated('BTC/USDT', { drift: 0.003 }), rounds: 2 };

it.each([
  ...['bear1', 'bear2', 'juror', 'devil', 'bull3'].map((turn) => [turn, COIN] as const),
  ...['scoring', 'macro1', 'devil', 'macro3'].map((turn) => [turn, {}] as const),
])(
  'stops at a spent quota on the turn of %s, and resumes to the unbroken verdict (case %#)',
  async (turn, request) => {
    const unbroken = await (await rig(panelReply)).debate({ ...request, devil: true });
    const { debate, resume, paidTwice } = await rig(
      panelReply,
      (body) => turnOf(body) === turn,
      FAULTS.dailyQuota,
    );
    const stopped = await debate({ ...request, devil: true });
    expect(stopped).toMatchObject({ status: 'failed', verdict: null, failure: { fault: 'daily-quota' } });
    const { verdict, usage } = await resume(stopped.id);
    expect([verdict, usage.calls, paidTwice()]).toEqual([unbroken.verdict, unbroken.usage.calls, 0]);
  },
);

it("keeps the verdict when the quota is spent on the chair's turn", async () => {
  const { debate } = await rig(panelReply, (body) => turnOf(body) === 'chair', FAULTS.dailyQuota);
  expect(await debate(COIN)).toMatchObject({
    status: 'done',
    chair: { status: 'failed' },
    verdict: { memo: { model: null } },
  });
});

describe('when a side fails after its opening', () => {
  it('its earlier statement is weighed, and a resume does not ask it again', async () => {
    const { debate, resume, model } = await rig(
      panelReply,
      (body) => ['bear2', 'juror'].includes(turnOf(body)),
      () => (model.prompts('juror').length > 0 ? FAULTS.noCredit() : filtered()),
    );
    const { verdict, rounds } = await resume((await debate({ ...COIN, rounds: 4 })).id);
    expect(rounds.map(({ judgement }) => judgement.ending)).toEqual([null, 'unheard']);
    // The bull's 60 at 0.80 from round two, against the bear's 20 at 0.45 from round one.
    expect(verdict.consensus).toBeCloseTo((60 * 0.8 - 20 * 0.45) / 1.25, 6);
    expect(verdict.warnings).toContain('Bear could not be heard in round 2, so its earlier vote stands.');
    expect(model.prompts('bear', 2)).toHaveLength(1);
  });

  it.each([
    ['bear3', COIN, 'Bear'],
    ['macro3', {}, 'Macro'],
  ])("the verdict says that %s did not answer the devil's advocate", async (turn, request, name) => {
    const { debate } = await rig(panelReply, (body) => turnOf(body) === turn);
    const { verdict } = await debate({ ...request, devil: true });
    expect(verdict.challenge.changed).toBe(false);
    expect(verdict.summary.map(({ text }) => text).join(' ')).toContain(`${name} could not answer.`);
  });
});

describe('a harvest panel', () => {
  const split = (body) => harvestReply(body, (seat) => (seat === 'GROWTH' ? { vote: 'KEEP' } : {}));
  const isLateSeller = (body) => roundOf(body) > 1 && !['growth', 'supervisor'].includes(roleOf(body));

  async function harvested(healthy, fails, fault?) {
    const { model, mend, paidTwice } = await rig(healthy, fails, fault);
    const core = testCore({ now: '2026-12-01T15:00:00Z' });
    const session = await harvestToEnd(core, { ...onList(THREE_LOSERS), ...model.seated });
    const resume = () => {
      mend();
      core.debates.resume({ id: session.id });
      return harvestEnded(core, session.id);
    };
    return { session, resume, paidTwice };
  }

  it.each([
    ['one seat', (body) => turnOf(body) === 'risk2'],
    ['the supervisor', (body) => roleOf(body) === 'supervisor'],
  ])('stops when a throttle silences %s, and resumes', async (_, fails) => {
    const { session, resume, paidTwice } = await harvested(split, fails, STOPS.throttled);
    expect(session).toMatchObject({ status: 'failed', outcome: null, failure: { fault: 'throttled' } });
    expect([(await resume()).outcome.plan.taxSaved, paidTwice()]).toEqual(['51750.00', 0]);
  });

  it('counts the earlier votes after any other failure', async () => {
    const { session } = await harvested(split, isLateSeller);
    expect(session.outcome.rulings[0]).toMatchObject({ decision: 'HARVEST', forHarvest: 3.2 });
    expect(session.outcome.warnings[0]).toContain('Its earlier vote stands.');
  });
});
