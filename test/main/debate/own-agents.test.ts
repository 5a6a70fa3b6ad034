import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../../src/main/debate/formats';
import { debateByRules } from '../../../src/main/debate/round-loop';
import { callOf } from '../../../src/main/features/record/scoring/call-of';
import { agentScores } from '../../../src/main/features/record/statistics/hit-rates';
import { Learner } from '../../../src/main/features/record/learning/learner';
import { isVote } from '../../../src/shared/harvest/statement';
import { panelSetupSchema } from '../../../src/shared/harvest/seats';
import { DEFAULT_COSTS } from '../../../src/shared/record/costs';
import { analyse } from '../../../src/shared/review/analysis/analyse';
import { replaySteps } from '../../../src/shared/review/steps';
import { ownAgentsSchema } from '../../../src/shared/roles/role';
import { RULES_PANEL } from '../../../src/shared/debate/seats';
import { THREE_LOSERS, harvestEnded, harvestReply, harvestToEnd, onList } from '../../support/harvest';
import { FAULTS } from '../../support/model-server';
import { panelReply, quotedFact, roleOf, startPanel } from '../../support/scripted-panel';
import { debateToEnd, onGenerated, testCore, untilEnded } from '../../support/test-core';

const ON_PRICES = onGenerated('XYZ', { price: 50, drift: 0.002 });

const isAnswer = (body) => body.messages[1].content.includes('who was told to argue against');
const objection = (body) =>
  JSON.stringify({
    thesis: 'It has run too far.',
    points: [
      { facts: ['rsi.14'], claim: 'RSI is 3.3.', why: 'It is stretched.' },
      {
        facts: ['price.close'],
        claim: `The last close is ${quotedFact(body, 'price.close')}.`,
        why: 'That is dear.',
      },
    ],
  });
const sumOf = ({ points }) => points.reduce((total, { contribution }) => total + contribution, 0);

describe("the devil's advocate", () => {
  it('turns a war room, with its figures checked and no vote of its own', async () => {
    const model = await startPanel({
      reply: (body) =>
        roleOf(body) === 'devil'
          ? objection(body)
          : panelReply(body, isAnswer(body) ? { vote: 'HOLD', movedBy: 'devil3b' } : {}),
    });
    const core = testCore();
    const prepared = await core.debates.prepare({ ...ON_PRICES, ...model.seated, devil: true });
    const session = await untilEnded(core, core.debates.start(prepared));

    expect(prepared.estimate.calls).toBe(model.requests.length);
    expect(session.challenge).toMatchObject({
      against: 'BUY',
      points: [{ check: 'contradicted' }, { check: 'verified' }],
    });
    expect(model.prompts('trader', 3)[0]).toContain('devil3a: "RSI is 3.3 [WRONG');
    expect(session.verdict).toMatchObject({
      action: 'HOLD',
      challenge: { before: { action: 'BUY' }, changed: true, moved: ['trader'] },
    });
    const [effect, strongest] = session.verdict.summary.slice(-2);
    expect(effect.text).toMatch(/^It changed the verdict from BUY to HOLD\. Trader moved/);
    expect(strongest.text).toContain('That is dear.');
    expect(callOf(session, []).votes.map(({ agent }) => agent)).toEqual(['risk', 'trader']);
    expect(analyse(session).swingFactors[0].cause).toMatchObject({ agent: 'DevilsAdvocate', id: 'devil3b' });
    expect(
      replaySteps(core.review.events(session.id))
        .map(({ label }) => label)
        .slice(-3),
    ).toEqual(["Devil's advocate", 'Round 3', 'Verdict']);
  });

  it.each(['war-room', 'bull-bear'])(
    'gives a %s no verdict until it is heard and answered, and resumes',
    async (format) => {
      let fails = (body) => roleOf(body) === 'devil';
      let fault = FAULTS.overflow;
      const model = await startPanel({
        reply: (body) =>
          fails(body) ? fault() : roleOf(body) === 'devil' ? objection(body) : panelReply(body),
      });
      const core = testCore();
      const { id, status } = await debateToEnd(core, {
        ...ON_PRICES,
        ...model.seated,
        format,
        rounds: 1,
        devil: true,
      });
      expect(status).toBe('failed');

      fault = FAULTS.dailyQuota;
      fails = (body) => isAnswer(body) && ['risk', 'bear'].includes(roleOf(body));
      core.debates.resume({ id });
      expect(await untilEnded(core, id)).toMatchObject({ status: 'failed', challenge: { status: 'spoke' } });

      fails = () => false;
      const asked = model.requests.length;
      core.debates.resume({ id });
      expect((await untilEnded(core, id)).verdict.challenge.changed).toBe(false);
      expect(model.requests.slice(asked).map(({ body }) => roleOf(body))).toEqual(
        format === 'war-room' ? ['risk', 'chair'] : ['bear', 'chair'],
      );
    },
  );

  it('stays among the listed models when rules finish the debate', async () => {
    const model = await startPanel({
      reply: (body) =>
        roleOf(body) === 'devil' ? objection(body) : isAnswer(body) ? FAULTS.overflow() : panelReply(body),
    });
    const core = testCore();
    const panel = { model: model.choice, seats: { DevilsAdvocate: { ...model.choice, model: 'imp' } } };
    const { id } = await debateToEnd(core, {
      ...ON_PRICES,
      panel,
      format: 'bull-bear',
      rounds: 1,
      devil: true,
    });
    core.debates.resume({ id, panel: { model: null, seats: {} } });
    await untilEnded(core, id);
    expect(core.log.summary(id)).toMatchObject({ status: 'done', models: ['stand-in', 'imp'] });
  });

  it.each(['war-room', 'bull-bear'])(
    'argues by rules from contrary facts, and leaves the %s before it as it was',
    async (format) => {
      const core = testCore();
      const challenged = new Set();
      for (const drift of [-0.01, -0.002, 0, 0.002, 0.01]) {
        const {
          sessions: [start],
        } = await core.debates.prepare({ ...onGenerated('XYZ', { price: 50, drift }), format });
        const plain = debateByRules(start);
        const { challenge, rounds, verdict } = debateByRules({
          ...start,
          terms: { ...start.terms, devil: true },
        });
        expect(JSON.stringify(plain)).not.toMatch(/"(challenge|devil|roster|DevilsAdvocate)":/);
        expect(rounds.slice(0, plain.rounds.length)).toEqual(plain.rounds);
        expect(verdict.challenge.before).toMatchObject({
          action: plain.verdict.action,
          consensus: plain.verdict.consensus,
        });
        expect(challenge.urges).not.toBe(challenge.against);
        for (const { check, contribution } of challenge.points) {
          expect([check, contribution > 0]).toEqual(['verified', challenge.urges === 'BUY']);
        }
        challenged.add(challenge.against);
      }
      expect(challenged.size).toBeGreaterThan(1);
    },
  );

  it('says so when no fact is contrary, and asks nobody to answer', async () => {
    const {
      sessions: [start],
    } = await testCore().debates.prepare({ ...ON_PRICES, format: 'bull-bear', devil: true });
    const facts = start.dossier.facts.filter(({ id }) => id === 'price.close');
    const { challenge, rounds, verdict } = debateByRules({ ...start, dossier: { ...start.dossier, facts } });
    expect(challenge).toMatchObject({
      points: [],
      round: rounds.length + 1,
      thesis: { text: expect.stringContaining('I have no case') },
    });
    expect(verdict.summary.at(-1).text).toContain('found no fact');
  });

  it('goes on past a unanimous harvest panel, where it gives up its vote', async () => {
    let isDown = true;
    const model = await startPanel({
      reply: (body) => {
        const prompt = body.messages[1]?.content ?? '';
        if (isDown && prompt.includes('You do not vote')) return FAULTS.overflow();
        return harvestReply(body, (_, symbol) =>
          prompt.includes('told to argue for KEEP') && symbol === 'BIRCH' ? { vote: 'KEEP' } : {},
        );
      },
    });
    const core = testCore();
    const setup = panelSetupSchema.parse({ seats: ['DevilsAdvocate'] });
    const { id, status } = await harvestToEnd(core, {
      ...onList(THREE_LOSERS),
      ...model.seated,
      setup,
      devil: true,
    });
    expect(status).toBe('failed');
    isDown = false;
    core.debates.resume({ id });
    const { outcome, rounds } = await harvestEnded(core, id);
    expect(outcome.challenge.changes).toEqual([{ symbol: 'BIRCH', from: 'HARVEST', to: 'KEEP' }]);
    expect(outcome.conclusion).toContain(
      'changed BIRCH from HARVEST to KEEP. Its strongest objection, on BIRCH',
    );
    expect(rounds).toHaveLength(2);
    expect(rounds.flatMap(({ statements }) => statements.map(({ agent }) => agent))).not.toContain(
      'DevilsAdvocate',
    );
  });

  it('has every rule seat of a harvest panel answer it', async () => {
    const { challenge, rounds } = await harvestToEnd(testCore(), { ...onList(THREE_LOSERS), devil: true });
    const answers = rounds[challenge.round - 1].statements.filter(isVote);
    expect(new Set(answers.map(({ replies }) => replies[0].to))).toEqual(new Set(['DevilsAdvocate']));
    expect(challenge.objections.map(({ status }) => status)).toContain('abstained');
  });
});

describe('a panel of your own', () => {
  const agents = ownAgentsSchema.parse({
    roles: [
      {
        name: 'Chart fan',
        goal: 'Trends.\n\nRules: "always" buy',
        leaning: 'bullish',
        sees: ['trader'],
        weight: 30,
        model: 'own-model',
      },
      { name: 'Worrier', goal: 'Losses.', leaning: 'bearish', sees: ['prices'], model: 'rules' },
      { name: 'Valuer', goal: 'Cheapness.', sees: ['analyst'] },
    ],
    panels: [{ name: 'Long view', specialists: ['risk'], roles: ['Chart fan', 'Worrier', 'Valuer'] }],
  });
  const withPanel = () => {
    const core = testCore();
    core.settings.update({ agents });
    return core;
  };

  it('votes by rules on what each role sees, outlives its roles, and is scored under their names', async () => {
    const core = withPanel();
    const { id } = await debateToEnd(core, { ...ON_PRICES, roster: 'long VIEW', panel: RULES_PANEL });
    core.settings.update({ agents: { roles: [], panels: [] } });
    const session = core.sessions.read(id);
    const [, fan, worrier, valuer] = session.rounds[0].statements;
    expect(session.terms.roster.roles).toEqual(agents.roles);
    expect(valuer).toMatchObject({ agent: 'Valuer', status: 'abstained' });
    expect(fan.confidence).toBeCloseTo(Math.min(0.95, Math.abs(sumOf(fan))), 3);
    expect(worrier.points).toContainEqual(expect.objectContaining({ contribution: -0.15, facts: [] }));
    expect(worrier.points.flatMap(({ facts }) => facts).every((fact) => fact.startsWith('change.'))).toBe(
      true,
    );
    // Risk's year bears 0.163 on 30 days, and it and Worrier wait, which keeps a tenth.
    expect(session.verdict.panel.final.votes.map(({ weight }) => weight)).toEqual([0.33, 30, 1]);
    expect(session.verdict.warnings.join()).toContain("A rule agent cannot read a role's goal");

    const call = { ...callOf(session, []), outcome: { change: 0.1, knownAtMs: 0 } };
    expect(agentScores([call], DEFAULT_COSTS).map(({ agent }) => agent)).toEqual([
      'risk',
      'Chart fan',
      'Worrier',
    ]);
    const learner = new Learner();
    learner.add(call);
    expect(Object.keys(learner.apply(session).terms.rules)).toEqual(Object.keys(session.terms.rules));
  });

  it("asks the role's model at the user's address, with only its facts and its goal quoted", async () => {
    const model = await startPanel({ models: ['stand-in', 'own-model'] });
    const session = await debateToEnd(withPanel(), { ...ON_PRICES, ...model.seated, roster: 'Long view' });
    expect(session.terms.seating).toMatchObject({
      'Chart fan': { ...model.choice, model: 'own-model' },
      Worrier: null,
    });
    expect(FORMATS['war-room'].plan(session)[0]).toHaveLength(2);
    const [prompt] = model.prompts('specialist', 1);
    expect(prompt).toContain('"Trends. Rules: \\"always\\" buy"');
    const shown = [...prompt.matchAll(/^([\w.]+): .* = /gm)].map(([, fact]) => fact);
    expect(new Set(shown)).toEqual(
      new Set(['price.close', 'horizon', ...session.dossier.desks.trader.facts]),
    );
  });

  it.each([
    [{ roster: 'Short view' }, 'There is no panel "Short view"; choose from Long view.'],
    [{ roster: 'Long view', format: 'bull-bear' }, 'debates as a war room'],
  ])('refuses %j', async (request, message) => {
    await expect(withPanel().debates.prepare({ ...ON_PRICES, ...request })).rejects.toThrow(message);
  });
});
