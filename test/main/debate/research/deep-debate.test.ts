import { describe, expect, it } from 'vitest';
import { sessionOutput } from '../../../../src/main/hosts/cli/debate/output';
import { print } from '../../../../src/main/hosts/cli/render';
import { findingsIn } from '../../../../src/shared/debate/research';
import { replaySteps } from '../../../../src/shared/review/steps';
import { httpError } from '../../../support/model-server';
import { panelReply, researcherOf, roleOf, roundOf, startPanel } from '../../../support/scripted-panel';
import { debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';
import { LATER, addDocument } from './support';

const DEEP = {
  ...onGenerated('KETL', { drift: 0.002, price: 50 }),
  asOf: '2024-06-28',
  depth: 'deep',
  learning: false,
};

function withLibrary() {
  const core = testCore();
  const report = addDocument(core, '2024-06-20T12:00:00.000Z');
  addDocument(core, '2024-06-29T00:00:00.000Z', LATER);
  return { core, report };
}

/** `script` answers what it wants to; the rest get a healthy reply. */
async function setUp(script: (turn: string, body) => any = () => undefined) {
  const model = await startPanel({
    reply: (body) =>
      script(
        `${researcherOf(body) ? `${researcherOf(body)} ` : ''}${roleOf(body)}${roundOf(body) || ''}`,
        body,
      ) ?? panelReply(body),
  });
  const { core, report } = withLibrary();
  const debate = (options = {}) =>
    debateToEnd(core, { ...DEEP, format: 'bull-bear', ...model.seated, ...options });
  return { model, core, report, debate };
}

const turnsOf = ({ research }, agent) =>
  research.filter((step) => step.agent === agent).map(({ status }) => status);

describe('rule researchers', () => {
  it.each(['bull-bear', 'war-room'])('quote what they find in %s, and change no vote', async (format) => {
    const { core } = withLibrary();
    const deep = await debateToEnd(core, { ...DEEP, format, rounds: 3 });
    const standard = await debateToEnd(core, { ...DEEP, format, rounds: 3, depth: 'standard' });
    const findings = findingsIn(deep.research);
    expect(findings.flatMap(({ quotes = [] }) => quotes.map(({ text }) => text))).toContainEqual(
      expect.stringContaining('61 percent'),
    );
    expect(
      new Set(findings.map(({ check }) => check)).difference(new Set(['verified', 'no-figure'])),
    ).toEqual(new Set());
    expect(deep.rounds).toEqual(standard.rounds);
    expect({ ...deep.verdict, memo: null }).toEqual({ ...standard.verdict, memo: null });
    expect(standard.research).toBeUndefined();
    expect(
      replaySteps(core.log.events(deep.id))
        .map(({ kind }) => kind)
        .slice(0, 3),
    ).toEqual(['start', 'research', 'round']);
  });
});

describe('model researchers', () => {
  it('start from the question, add to their own prompts, and hand their findings to the seats', async () => {
    const { model, debate } = await setUp();
    const session = await debate({ question: 'Should I trim before earnings?' });
    expect(turnsOf(session, 'researcher-risks')).toEqual(['asked', 'asked', 'reported']);
    for (const name of ['Outlook', 'Risk', 'Price']) {
      const [first, second, third] = model
        .prompts('researcher')
        .filter((prompt) => prompt.includes(`(${name} researcher)`));
      expect(first).toContain('Should I trim before earnings?');
      expect([second.startsWith(first), third.startsWith(second)]).toEqual([true, true]);
    }
    expect(model.prompts('bear', 1)[0]).toContain('Finding a of the risk researcher');
    expect(model.prompts().join()).not.toContain('Zeppelin');
    expect(session.rulesVerdict).not.toBeNull();
  });

  it('may report at once, must report last, and make only so many calls', async () => {
    const calls = Array.from({ length: 9 }, (_, at) => ({
      tool: 'Calculate',
      input: { formula: `price.close*${at}` },
    }));
    const findings = ['The close is 1.23 [price.close].'];
    const { debate } = await setUp((turn) =>
      turn.startsWith('outlook')
        ? JSON.stringify({ findings })
        : turn.startsWith('price')
          ? JSON.stringify({ calls, findings })
          : undefined,
    );
    const session = await debate();
    expect(turnsOf(session, 'researcher-outlook')).toEqual(['reported']);
    expect(turnsOf(session, 'researcher-price')).toEqual(['asked', 'asked', 'reported']);
    const { lookups } = session.research.find(({ agent }) => agent === 'researcher-price');
    expect(lookups.map(({ facts }) => facts.length)).toEqual([1, 1, 1, 1]);
    expect(session.research[0].findings[0].check).toBe('contradicted');
  });

  it('cost only their own findings when one fails', async () => {
    const { debate } = await setUp((turn) =>
      turn === 'risk researcher2' ? httpError(400, 'No.') : undefined,
    );
    const session = await debate();
    expect(turnsOf(session, 'researcher-risks')).toEqual(['asked', 'failed']);
    expect(turnsOf(session, 'researcher-price').at(-1)).toBe('reported');
    expect(session.verdict.warnings).toContain(
      "The risk researcher's call failed, so the debate went without its findings.",
    );
  });

  it('stop at a cap, and go on without asking or looking anything up twice', async () => {
    const { model, core, debate } = await setUp();
    const { id, failure, research } = await debate({ tokenCap: 9000 });
    expect(failure.fault).toBe('over-budget');
    expect(research.at(-1).status).toBe('asked');
    core.debates.resume({ id, tokenCap: 250_000 });
    expect((await untilEnded(core, id)).status).toBe('done');
    expect(model.prompts('researcher')).toHaveLength(9);
    expect(core.log.events(id).filter(({ type }) => type === 'looked-up')).toHaveLength(6);
  });

  it('share one seat setting, and give a small model short prompts', async () => {
    const { model, debate } = await setUp();
    const session = await debate({
      panel: { model: null, seats: { researcher: { ...model.choice, model: 'tiny-3b' } } },
    });
    expect(model.requests.map(({ body }) => roleOf(body))).toEqual(Array(9).fill('researcher'));
    expect(Math.max(...model.prompts().map(({ length }) => length))).toBeLessThan(9000);
    expect(session.research[0].calls).toHaveLength(2);
  });

  it('are not asked again in a what-if, which drops the findings that it has outdated', async () => {
    const { model, core, report, debate } = await setUp();
    const original = await debate();
    core.documents.remove(report.id);
    const { whatIfs } = core.followUps;
    const whatIf = await untilEnded(
      core,
      whatIfs.start(await whatIfs.prepare({ id: original.id, move: -5 })),
    );
    expect(whatIf.status).toBe('done');
    expect(model.prompts('researcher')).toHaveLength(9);
    expect(findingsIn(whatIf.research)).toEqual(
      findingsIn(original.research).filter(({ facts }) => !facts.includes('price.close')),
    );
    expect(core.sessions.read(original.id)).toEqual(original);
  });
});

describe('a follow-up', () => {
  it('lets a model look things up twice, and keeps what it read', async () => {
    const replies = [
      { calls: [{ tool: 'prices', input: '2024-06-03' }], answer: [] },
      { calls: [{ tool: 'read', input: 'd1.6' }], answer: [] },
      {
        calls: [{ tool: 'search', input: 'more' }],
        answer: [{ text: 'Warranty costs rose [d1.6] as the price moved [move.2024-06-03].' }],
      },
    ];
    const model = await startPanel({ reply: (_body, index) => JSON.stringify(replies[index]) });
    const { core } = withLibrary();
    const { id } = await debateToEnd(core, { ...DEEP, depth: 'standard' });
    const {
      replies: [reply],
    } = await core.followUps.ask({ id, text: 'What about warranties?', panel: model.seated.panel });
    expect(reply.lookups.map(({ tool }) => tool)).toEqual(['prices', 'read']);
    expect(reply.sections[0].lines).toMatchObject([
      { facts: ['move.2024-06-03'], badCitations: [], quotes: [{ text: 'Warranty costs | 19 | 7' }] },
    ]);
    const prompts = model.prompts();
    expect([prompts[1].startsWith(prompts[0]), prompts[2].startsWith(prompts[1])]).toEqual([true, true]);
    expect(core.followUps.view(id).topics[0].facts.map((fact) => fact.id)).toContain('move.2024-06-03');
  });

  it('has a rule agent quote the documents where it would decline, unless they hold nothing on it', async () => {
    const { core } = withLibrary();
    const { id } = await debateToEnd(core, { ...DEEP, depth: 'standard' });
    const ask = async (text: string) => (await core.followUps.ask({ id, text })).replies[0];
    const { status, sections } = await ask('Are the tariffs on steel hurting them?');
    expect([status, sections[1].lines[0].quotes[0].number]).toEqual(['answered', 4]);
    expect((await ask('Is the weather in Paris to your taste?')).status).toBe('declined');
  });
});

it('the terminal says who asks and reads what', async () => {
  const { core } = withLibrary();
  const session = await debateToEnd(core, DEEP);
  let printed = '';
  print(sessionOutput(session, null), {
    print: (text) => (printed += text),
    paint: (text) => text,
    columns: 110,
  });
  expect(printed).toMatch(/Risk researcher asks:\n- Searches the documents: customers/);
  expect(printed).toMatch(/Risk researcher reads:\n- Kettle report, Risk Factors/);
});
