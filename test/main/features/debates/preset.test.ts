import { describe, expect, it } from 'vitest';
import { variantOf } from '../../../../src/shared/backtest/wording';
import { compare } from '../../../../src/shared/review/comparison/compare';
import { DEFAULT_RULES, TEXTBOOK_NOTICE } from '../../../../src/shared/settings/rules';
import { commandLine } from '../../../support/cli';
import { withHeadlines } from '../../../support/headline-file';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';
import { TEXTBOOK_RULES } from '../../../support/textbook';
import { assetOf, backtestToEnd, debateOf } from '../backtest/support';

const STOCK = onGenerated('ACME', { drift: 0.003, count: 120 });

describe("the rules' preset", () => {
  it("comes from Settings unless the request names one, which keeps the user's thresholds", async () => {
    const core = testCore();
    core.settings.update({ rules: { ...TEXTBOOK_RULES, assetCap: 10 } });
    const [saved, named] = [
      await debateToEnd(core, STOCK),
      await debateToEnd(core, { ...STOCK, rules: 'default' }),
    ];
    expect(saved.terms.rules).toMatchObject({ preset: 'textbook', assetCap: 10 });
    expect(named.terms.rules).toMatchObject({ preset: 'default', assetCap: 10 });
    expect(core.settings.get().rules.preset).toBe('textbook');

    expect(compare([saved, named]).terms).toEqual([
      { name: 'Rules', a: 'Textbook rules', b: 'Default rules' },
    ]);
    const reports = [saved, named].map(({ id }) => core.exports.session(id, 'md', false).text);
    expect(reports.map((text) => text.includes('under the textbook rules'))).toEqual([true, false]);
  });

  it('reaches the research, where only the textbook needs news to confirm a regime', async () => {
    const { debates } = testCore();
    const rising = onGenerated('ACME', { drift: 0.012, noise: 0.002 });
    const { news, asOf } = withHeadlines([
      [1, 'Acme beats estimates'],
      [1, 'Acme misses estimates on gaming'],
      [0, 'Acme holds its meeting'],
    ]);
    const regimeBy = async (rules) =>
      (await debates.research({ ...rising, news, asOf, rules })).dossier.regime.name;
    expect([await regimeBy('default'), await regimeBy('textbook')]).toEqual(['bull', 'sideways']);
  });

  it('stays when a threshold goes back to its default', () => {
    const { settings } = testCore();
    settings.update({ rules: { ...TEXTBOOK_RULES, assetCap: 10 } });
    settings.update({ rules: { ...settings.get().rules, assetCap: DEFAULT_RULES.assetCap } });
    expect(settings.get().rules).toEqual(TEXTBOOK_RULES);
  });

  it.each([
    { saved: 'default', asked: 'textbook', used: 'textbook' },
    { saved: 'textbook', asked: undefined, used: 'textbook' },
    { saved: 'textbook', asked: 'default', used: 'default' },
  ] as const)('is frozen in a backtest: $asked over $saved', async ({ saved, asked, used }) => {
    const core = testCore();
    core.settings.update({ rules: { ...DEFAULT_RULES, preset: saved } });
    const run = await backtestToEnd(core, { assets: [assetOf('AAA.csv')], every: 40, rules: asked });
    core.settings.update({ rules: used === 'default' ? TEXTBOOK_RULES : DEFAULT_RULES });
    const { terms, verdict, warning } = await debateOf(core, run.id, run.rows[1]);
    expect([terms.rules.preset, warning]).toEqual([used, null]);
    expect(run.rows[1].odds.range.p10).toBeCloseTo(verdict.odds.range.p10, 2);
    expect(variantOf(run).includes('textbook rules')).toBe(used === 'textbook');
  });

  it('is chosen with --rules', async () => {
    const { run } = commandLine();
    expect((await run('demo', '--rules', 'textbook')).stdout).toContain(TEXTBOOK_NOTICE);
    expect(await run('backtest', 'AAA', '--rules', 'classic')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Allowed choices are default, textbook'),
    });
  });
});
