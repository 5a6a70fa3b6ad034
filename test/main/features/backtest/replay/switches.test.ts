import { describe, expect, it } from 'vitest';
import { inventedPast, load, promptsOf, replayOn } from '../../../../support/replays';
import { onGenerated, testCore } from '../../../../support/test-core';

async function decided(request, off: string[], rules = {}) {
  const replay = await replayOn(testCore(), request, { off });
  const { session } = await replay.open(399);
  return replay.decide({
    ...session,
    terms: { ...session.terms, rules: { ...session.terms.rules, ...rules } },
  });
}

const rising = () => ({
  ...onGenerated('ACME/USDT', { drift: (index) => (index > 370 ? 0.02 : 0), noise: 0.01 }),
  format: 'bull-bear',
});

describe('a switch that is off', () => {
  it('briefs both sides as in a sideways market, and keeps the regime for the report', async () => {
    const [on, off] = [await decided(rising(), []), await decided(rising(), ['regime'])];
    expect([on.briefs.bull.sizing, off.briefs.bull.sizing]).toEqual(['aggressive', 'moderate']);
    expect(off.verdict.consensus).toBeLessThan(on.verdict.consensus);
    expect(off.dossier.regime.name).toBe('bull');
  });

  it.each(['bull-bear', 'war-room'])('leaves only the opening vote of a %s', async (format) => {
    const request = { ...onGenerated('ACME', { seed: 3 }), format };
    const [on, off] = [
      await decided(request, []),
      await decided({ ...request, turns: 'sequential' }, ['rounds']),
    ];
    expect(on.rounds.length).toBeGreaterThan(1);
    expect(off.rounds.map(({ statements }) => statements)).toEqual([on.rounds[0].statements]);
    expect(off.jury).toEqual([]);
  });

  it('lets through what the constitution vetoes, at its full size and with a way out', async () => {
    const strict = { verifiedShare: 101, lossPerTrade: 0.01 };
    const [on, off] = [
      await decided(rising(), [], strict),
      await decided(rising(), ['constitution'], strict),
    ];
    expect(on.verdict).toMatchObject({ proposed: 'BUY', action: 'HOLD', ruling: { result: 'vetoed' } });
    const { action, position, consensus, plan, synthesis } = off.verdict;
    expect(action).toBe('BUY');
    expect(position).toBeCloseTo(consensus * (synthesis.halved ? 0.5 : 1), 1);
    expect(plan.stop).toBeLessThan(plan.entry);
  });

  it.each(['bull-bear', 'war-room'])('is named in the warnings of a %s', async (format) => {
    const named = async (off: string[]) =>
      (await decided({ ...rising(), format }, off)).verdict.warnings.filter((line) =>
        /switched off/.test(line),
      );
    expect(await named([])).toEqual([]);
    expect(await named(['regime', 'learning', 'rounds', 'constitution'])).toHaveLength(4);
  });
});

describe('a blind debate', () => {
  const TELLS = [/acme/i, /USDT/, /\b202\d\b/, /Fear & Greed =/, /WTI/, /yield/i, /\d\d,\d{3}/];

  it.each(['bull-bear', 'war-room'])(
    'tells no seat of a %s the asset, the time or the price',
    async (format) => {
      const core = testCore();
      const request = { ...load(core, inventedPast('ACME/USDT')), format };
      const textOf = async (blind: boolean) => {
        const replay = await replayOn(core, request, { blind });
        const opened = await Promise.all([120, 200, 310, 400].map((index) => replay.open(index)));
        return opened.flatMap(({ session }) => promptsOf(session)).join('\n');
      };
      const [sighted, blind] = [await textOf(false), await textOf(true)];
      expect(TELLS.filter((tell) => tell.test(sighted)).length).toBeGreaterThanOrEqual(5);
      expect(TELLS.filter((tell) => tell.test(blind))).toEqual([]);
      expect(blind).not.toMatch(/prices\.csv|Reuters/);
      expect(blind).toContain('Last close = 100.00');
      expect(blind).toContain('Today is not stated.');
    },
  );

  it('keeps the name and the date for the record, and the shape of the prices', async () => {
    const open = async (blind: boolean) =>
      (await (await replayOn(testCore(), onGenerated('ACME'), { blind })).open(300)).session;
    const [sighted, blind] = [await open(false), await open(true)];
    const rsi = ({ dossier }) => dossier.facts.find(({ id }) => id === 'rsi.14').value;
    expect([blind.symbol, blind.asOf]).toEqual(['ACME', sighted.asOf]);
    expect(rsi(blind)).toBeCloseTo(rsi(sighted), 8);
  });
});
