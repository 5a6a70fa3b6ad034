import { describe, expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { THREE_LOSERS, harvestToEnd, onList, position } from '../../../support/harvest';
import { panelReply } from '../../../support/scripted-panel';
import { debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';
import { AUDIT, COIN, STOCK, failing, withModel } from './sessions';

const WAR_ROOM = { ...STOCK, format: 'war-room' };
const seat = (analysis, name: string) => analysis.seats.find(({ agent }) => agent === name).stances;

describe('the analysis', () => {
  it("gives the judge's own gaps, and ties each concession to the other side's point", async () => {
    const core = testCore();
    const { id, rounds } = await debateToEnd(core, COIN);
    const analysis = core.review.analyse(id);
    expect(analysis.rounds.map(({ spread }) => spread)).toEqual(
      rounds.map(({ judgement }: any) => ({
        position: expect.closeTo(judgement.positionGap),
        confidence: expect.closeTo(judgement.confidenceGap),
      })),
    );
    expect(analysis.rounds[0].agreement).toBeNull();
    const conceded = rounds.flatMap(({ statements }) => statements.flatMap((said: any) => said.concessions));
    expect(conceded).not.toEqual([]);
    expect(analysis.swingFactors.map(({ cause }) => cause?.id).sort()).toEqual(
      conceded.map(({ target }) => target).sort(),
    );
  });

  it.each([
    ['p1', { agent: 'trader', id: 'trader1a' }],
    ['nobody9z', null],
  ])('takes a changed vote to the point that it names: %s', async (movedBy, cause) => {
    const { core, debate } = await withModel((turn, body) =>
      turn === 'risk2' ? panelReply(body, { vote: 'BUY', movedBy }) : undefined,
    );
    const analysis = core.review.analyse((await debate(WAR_ROOM)).id);
    expect(analysis.swingFactors).toMatchObject([
      { cause, swings: [{ agent: 'risk', from: 'HOLD', to: 'BUY' }] },
    ]);
    expect(analysis.rounds.map(({ agreement }) => agreement?.rate)).toEqual([0.5, 1]);
    expect(analysis.convergence?.closed).toEqual({ position: 1, confidence: 0 });
    expect(seat(analysis, 'news')[0]).toMatchObject({
      status: 'abstained',
      position: null,
      confidence: null,
    });
  });

  it('leaves an unheard turn as a gap, and finds no convergence in one finished round', async () => {
    const { core, debate } = await withModel(failing('bear2'));
    const analysis = core.review.analyse((await debate()).id);
    expect(seat(analysis, 'bear')).toMatchObject([{ position: -20 }, { status: 'absent', position: null }]);
    expect(analysis).toMatchObject({ convergence: null, rounds: [{}, { complete: false, spread: null }] });
  });

  it('lets a vote stand, takes any seat, and guesses at nothing in an audit file', () => {
    const core = testCore();
    const analysis = core.review.analyse(core.harvestRecords.import(AUDIT));
    expect(analysis.rounds.map(({ agreement }) => agreement)).toMatchObject([
      { agreeing: 2, of: 3 },
      { agreeing: 3, of: 3 },
    ]);
    // Two of three pairs differ at first. Confidences go from 90, 60 and 60 to 90, 60 and 75.
    expect(analysis.convergence?.closed).toEqual({ position: 0.666667, confidence: 0 });
    expect(analysis.swingFactors).toMatchObject([
      { symbol: 'ALDER', cause: null, swings: [{ agent: 'My own seat' }] },
    ]);
    expect(analysis.seats.find(({ symbol }) => symbol === null)?.stances[0].status).toBe('unclear');
  });
});

describe('a comparison', () => {
  async function compared(a, b) {
    const core = testCore();
    const comparison = core.review.compare((await debateToEnd(core, a)).id, (await debateToEnd(core, b)).id);
    const { facts, votes } = comparison.subjects[0] as any;
    const reason = (id: string) => facts.incomparable.find((entry) => entry.id === id)?.incomparable;
    return { ...comparison, facts, votes, reason };
  }

  it('finds only the term that differs between two runs on the same prices', async () => {
    const { terms, facts } = await compared({ ...COIN, rounds: 3 }, { ...COIN, rounds: 1 });
    expect(terms).toEqual([{ name: 'Most rounds', a: '3', b: '1' }]);
    expect(facts).toMatchObject({ changed: [], missing: [], incomparable: [] });
  });

  it('subtracts percentages of two assets, but no price', async () => {
    const { facts, reason } = await compared(COIN, onGenerated('ETH/EUR', { drift: -0.003 }));
    expect(reason('price.close')).toBe('different assets');
    expect(facts.changed.filter(({ a }) => a.scale === 'price')).toEqual([]);
    const change = facts.changed.find(({ id }) => id === 'change.30d');
    expect(change.difference).toBe(change.b.value - change.a.value);
  });

  it('subtracts nothing across a split or two timeframes', async () => {
    const long = onGenerated('BTC/USDT', { count: 500 });
    const priced = (price: number) => onGenerated('BTC/USDT', { price });
    expect((await compared(priced(400), priced(100))).reason('price.close')).toBe('different price scales');
    expect((await compared(long, { ...long, timeframe: '1w' })).reason('rsi.14')).toBe(
      'different timeframes',
    );
  });

  it('subtracts the price that a what-if supposes from that of its original', async () => {
    const core = testCore();
    const { id } = await debateToEnd(core, COIN);
    const { whatIfs } = core.followUps;
    const supposed = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -5 })));
    const { changed } = core.review.compare(id, supposed.id).subjects[0].facts;
    const { a, difference } = changed.find((entry) => entry.id === 'price.close');
    expect(difference / a.value).toBeCloseTo(-0.05);
  });

  it('shows what only one debate has as missing', async () => {
    const { facts, votes } = await compared(
      { ...onGenerated('ACME', { count: 70 }), format: 'bull-bear' },
      WAR_ROOM,
    );
    expect(facts.missing[0]).toMatchObject({ a: null, difference: null });
    expect(facts.missing[0].citations).toBeGreaterThan(facts.missing.at(-1).citations);
    expect(new Set(votes.differing.map(({ change }) => change))).toEqual(new Set(['seat']));
  });

  it('takes two harvest debates by position', async () => {
    const core = testCore();
    const a = await harvestToEnd(core, onList(THREE_LOSERS));
    const b = await harvestToEnd(core, onList([position('BIRCH', 50, 1250, 900)]));
    const { subjects } = core.review.compare(a.id, b.id);
    const on = (symbol: string) => subjects.find((subject) => subject.symbol === symbol);
    expect(on('ALDER')).toMatchObject({ decision: { b: null }, votes: null, facts: null });
    expect(on('BIRCH')?.facts?.changed.find(({ id }) => id === 'loss.amount')?.difference).toBe(5000);
  });
});

it('is all there on the command line', async () => {
  const cli = commandLine();
  const [a, b] = [await cli.json('demo'), await cli.json('debate', 'AAA/USDT', '--prices', cli.prices())];
  const [analysis, comparison, prompts, same] = await Promise.all([
    cli.json('sessions', 'analyse', a.id),
    cli.run('sessions', 'compare', a.id, b.id),
    cli.run('sessions', 'prompts', a.id),
    cli.run('sessions', 'compare', a.id, a.id),
  ]);
  expect(analysis.rounds).toHaveLength(a.rounds.length);
  expect(comparison.stdout).toMatch(/Facts that are not comparable.*different assets/s);
  expect(prompts.stdout).toContain('A rule agent has no prompt');
  expect(same).toMatchObject({ code: 2, stderr: expect.stringContaining('same session twice') });
});
